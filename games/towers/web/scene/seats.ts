import { palette } from "#web/base/preferences";
import type { Status } from "../client";

/** The shared palette has the first four. */
const laterSeats = ["#ff8f3d", "#a98bff", "#2fb5a5", "#b9b2a6"];

export function seatColour(seat: number): string {
  const { players } = palette.value;
  return players[seat] ?? laterSeats[(seat - players.length) % laterSeats.length] ?? "#ffffff";
}

export const nameOf = ({ players }: Status, seat: number): string =>
  players.find((player) => player.seat === seat)?.name ?? "";
