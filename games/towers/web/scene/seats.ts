import { palette } from "#web/base/preferences";
import type { Status } from "../client";

/** The shared palette has the first four. */
const laterSeats = ["#ff8f3d", "#b79fff", "#38d6c8", "#c9c2b6"];

export function seatColour(seat: number): string {
  const { players } = palette.value;
  return players[seat] ?? laterSeats[(seat - players.length) % laterSeats.length] ?? "#ffffff";
}

export const nameOf = ({ players }: Status, seat: number): string =>
  players.find((player) => player.seat === seat)?.name ?? "";
