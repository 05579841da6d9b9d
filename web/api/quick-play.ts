import { stored } from "../base/stored";
import { call, type RoomInfo, signIn } from "./api";
import { links } from "./router";

/** The room of the party that this browser went to quick play with, if it did. */
export const partyAway = stored("partyAway", "");

type Options = Record<string, string>;

/** Takes a place among others who want the same, and goes to their room. */
export async function quickPlay(game: string, options: Options = {}): Promise<void> {
  await signIn();
  const { code } = await call<RoomInfo>("POST", "rooms", { game, options, quick: true });
  partyAway.value = "";
  location.hash = links.room(code);
}

/** For a room's leader. The host sends each of the party on. */
export const quickPlayTogether = (room: string, game: string, options: Options): Promise<unknown> =>
  call("POST", "rooms", { game, options, quick: true, with: room });
