// The host's HTTP routes. See docs/protocol.md.

import { signal } from "@preact/signals";
import { t } from "./messages";
import { ownerKey, token } from "./stored";

export interface Profile {
  name: string;
  tallies: Record<string, Record<string, number>>;
}

export interface OptionSpec {
  key: string;
  default: string;
  choices?: string[];
  min?: number;
  max?: number;
}

export interface RoomInfo {
  code: string;
  game: string;
  leader: string;
  members: number;
  seats: number;
  playing: boolean;
  locked: boolean;
}

export interface HostInfo {
  owner: boolean;
  shared_url: string | null;
}

/** Its message is ready to show. */
export class ApiError extends Error {
  constructor(
    readonly reason: string,
    detail = "",
  ) {
    super(t.named(`error.${reason}`, { detail }));
  }
}

async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const headers = { Authorization: `Bearer ${token.peek()}`, "Parlor-Owner-Key": ownerKey.peek() };
  const unreachable = (): never => {
    throw new ApiError("unreachable");
  };
  const response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body) }).catch(
    unreachable,
  );
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw new ApiError(answer.error, answer.message);
  return answer;
}

export const profile = signal<Profile | undefined>(undefined);
let signingIn: Promise<void> | undefined;

async function fetchProfile(): Promise<Profile> {
  try {
    if (token.peek() !== "") return await call<Profile>("GET", "profile");
  } catch (error) {
    if (!(error instanceof ApiError && error.reason === "unknown_profile")) throw error;
  }
  const made = await call<Profile & { token: string }>("POST", "profiles");
  token.value = made.token;
  return made;
}

/** Brings `profile` up to date, making one on a first visit or if the host no longer knows ours. */
export function signIn(): Promise<void> {
  signingIn ??= fetchProfile()
    .then((found) => {
      profile.value = found;
    })
    .finally(() => {
      signingIn = undefined;
    });
  return signingIn;
}

export const api = {
  async rename(name: string): Promise<void> {
    profile.value = await call<Profile>("PATCH", "profile", { name });
  },
  async options(game: string): Promise<OptionSpec[]> {
    const { games } = await call<{ games: { id: string; options: OptionSpec[] }[] }>("GET", "games");
    return games.find(({ id }) => id === game)?.options ?? [];
  },
  async makeRoom(game: string, { start }: { start: boolean }): Promise<RoomInfo> {
    await signIn();
    return call("POST", "rooms", { game, start });
  },
  room: (code: string): Promise<RoomInfo> => call("GET", `rooms/${encodeURIComponent(code)}`),
  listedRooms: async (): Promise<RoomInfo[]> => (await call<{ rooms: RoomInfo[] }>("GET", "rooms")).rooms,
  host: (): Promise<HostInfo> => call("GET", "host"),
  invite: (): Promise<HostInfo> => call("POST", "invite"),
};
