// The host's HTTP routes. See docs/protocol.md.

import { signal } from "@preact/signals";
import { ownerKey, token } from "../base/stored";
import { errorText, type HostError, refusalText } from "../text/errors";
import { t } from "../text/messages";
import type { Evening, PastEvening } from "./evenings";
import type { LooksData } from "./looks-data";
import { ownerLinkOpened, route } from "./router";
import { keepTokens, preferToken, tokensFor } from "./tokens";

interface Profile {
  id: number;
  name: string;
  avatar: number;
  /** Whether its person has chosen the name and the avatar. */
  introduced: boolean;
  tallies: Record<string, Record<string, number>>;
}

/** Another profile that this browser has a token for. */
interface OtherProfile {
  id: number;
  name: string;
  token: string;
}

type Session =
  | (Profile & { token: string; owners: boolean; others: OtherProfile[] })
  | { owner_undecided: true; id: number };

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
  /** The members who are not watchers. */
  players: number;
  seats: number;
  playing: boolean;
  locked: boolean;
  party: boolean;
  quick: boolean;
}

export interface RoomParams {
  /** Without a lobby. */
  start: boolean;
  party?: boolean;
  options?: Record<string, string | number>;
  /** The id of a map to play, or a world to play in. */
  document?: string;
  /** The id of a pack to play with. */
  pack?: string;
}

export interface GameInfo {
  id: string;
  options: OptionSpec[];
  quick: boolean;
  leaderboards: string[];
}

export interface HostInfo {
  id: string;
  owner: boolean;
  shared_url: string | null;
  anywhere_url: string | null;
  /** Counts how often the owner has opened a way in. The address can also change within one. */
  anywhere_openings: number;
  /** Whether it is several nodes. */
  cluster: boolean;
  public: boolean;
  quick_wait_seconds: number;
  system: "linux" | "windows";
  upload_bytes: number;
}

/** Something that a profile keeps on the host. `facts` is what `parlor inspect` says of it. */
export interface StoredDocument<Facts = unknown> {
  id: string;
  game: string;
  kind: string;
  name: string;
  bytes: number;
  kept: boolean;
  saved_at: number;
  revision: number;
  facts: Facts;
  /** For a save: whether it has made way for another. */
  replaced?: boolean;
  /** For a world that has been played: when a room was last opened in it. */
  played_at?: number;
}

export interface ScoreBoard<Details> {
  board: string;
  /** The name of the pack that its games were played with, or empty. */
  pack: string;
  stars: number;
  best: (Details & { score: number })[];
}

export interface ReplayFacts {
  game: string;
  codec: number;
  seconds: number;
  winner: string | null;
  complete: boolean;
  /** Options' keys and values, such as the map and the mode. */
  label?: [string, string][];
  people?: string[];
  /** By name. */
  avatars?: Record<string, number>;
  /** The score and tallies of whoever did best. */
  figures?: Record<string, number>;
  /** How the profile that has this copy did, if they played. */
  viewer?: { seat: number; won: boolean; place: number; figures: Record<string, number> };
}

export interface ReplayIndex extends ReplayFacts {
  ticks_per_second: number;
  looks: LooksData | null;
  segments: { first: number; last: number }[];
  marks: { tick: number; victim: string; by: string }[];
}

/** Its message is ready to show. */
export class ApiError extends Error {
  /** The cause alone, for a refusal that has one. */
  readonly detail: string;

  constructor(
    readonly reason: string,
    args: HostError["args"] = {},
  ) {
    super(refusalText({ code: reason, args }));
    this.detail = typeof args.detail === "object" ? errorText(args.detail) : this.message;
  }
}

export const isRefusal = (error: unknown, reason: string): boolean =>
  error instanceof ApiError && error.reason === reason;

function unreachable(): never {
  throw new ApiError("unreachable");
}

export async function send(
  method: string,
  path: string,
  content?: object,
  as = token.peek(),
): Promise<Response> {
  const headers = { Authorization: `Bearer ${as}`, "Parlor-Owner-Key": ownerKey.peek() };
  const body = content instanceof Blob ? content : content && JSON.stringify(content);
  const response = await fetch(`api/${path}`, { method, headers, body }).catch(unreachable);
  if (response.ok) return response;
  const { error, args } = await response.json().catch(unreachable);
  throw new ApiError(error, args);
}

export async function call<T>(method: string, path: string, content?: object): Promise<T> {
  return (await send(method, path, content)).json().catch(unreachable);
}

export const profile = signal<Profile | undefined>(undefined);
/** As it last answered. */
export const hostInfo = signal<HostInfo | undefined>(undefined);
/** The host lets in only those with a room's link, and this page has none. */
export const needsInvitation = signal(false);
route.subscribe(() => {
  needsInvitation.value = false;
});
export const otherProfiles = signal<OtherProfile[]>([]);
export const isOwnersProfile = signal(false);
/** Counts how often this page has changed from one profile to another. */
export const profileChanges = signal(0);
/** While the owner has to say which profile is theirs. `current` is this browser's. */
export const ownerQuestion = signal<{ current: number; onAnswered(): void } | undefined>(undefined);

let signingIn: Promise<void> | undefined;
/** The token that the host last confirmed, and set its cookie to. */
let confirmedToken: string | undefined;

function invitationInRoute(): object {
  const [page, code] = route.peek();
  if (page === "join") return { short_code: code };
  if (page === "world") return { link: code };
  return page === "room" || page === "display" ? { room: code } : {};
}

async function openSession(): Promise<Profile> {
  const { id: host } = await api.host();
  const owner = ownerLinkOpened.peek();
  const session = await call<Session>("POST", "session/open", {
    tokens: tokensFor(host),
    owner,
    ...invitationInRoute(),
  }).catch((error) => {
    needsInvitation.value = isRefusal(error, "not_invited");
    throw error;
  });
  if ("owner_undecided" in session) {
    await new Promise<void>((onAnswered) => {
      ownerQuestion.value = { current: session.id, onAnswered };
    });
    ownerQuestion.value = undefined;
    ownerLinkOpened.value = true;
    return openSession();
  }
  if (owner) ownerLinkOpened.value = false;
  keepTokens(host, [session.token, ...session.others.map((other) => other.token)]);
  confirmedToken = session.token;
  otherProfiles.value = session.others;
  isOwnersProfile.value = session.owners;
  return session;
}

async function fetchProfile(): Promise<Profile> {
  let found: Profile | undefined;
  try {
    if (token.peek() === confirmedToken) found = await call<Profile>("GET", "profile");
  } catch (error) {
    if (!isRefusal(error, "unknown_profile")) throw error;
  }
  while (found === undefined || ownerLinkOpened.peek()) found = await openSession();
  return found;
}

/** Brings `profile` up to date, making one on a first visit or if the host knows none of ours. */
export function signIn(): Promise<void> {
  signingIn ??= fetchProfile()
    .then((found) => {
      if ((profile.peek()?.id ?? found.id) !== found.id) profileChanges.value += 1;
      profile.value = found;
    })
    .finally(() => {
      signingIn = undefined;
    });
  return signingIn;
}

/** The browser keeps the profile that it had, among `otherProfiles`. */
export async function switchProfile(secret: string): Promise<void> {
  await signingIn?.catch(() => {});
  preferToken(secret);
  await signIn();
}

export const api = {
  async introduce(name: string, avatar?: number): Promise<void> {
    profile.value = await call<Profile>("PATCH", "profile", { name, avatar });
  },
  profileOf: async (secret: string): Promise<Profile> =>
    (await send("GET", "profile", undefined, secret)).json(),
  games: async (): Promise<GameInfo[]> => (await call<{ games: GameInfo[] }>("GET", "games")).games,
  options: async (game: string): Promise<OptionSpec[]> =>
    (await api.games()).find(({ id }) => id === game)?.options ?? [],
  async makeRoom(game: string, params: RoomParams): Promise<RoomInfo> {
    await signIn();
    return call("POST", "rooms", { game, ...params });
  },
  room: (code: string): Promise<RoomInfo> => call("GET", `rooms/${encodeURIComponent(code)}`),
  /** For a room that was open when the host stopped. The answer may be another room, which has its game now. */
  async reopenRoom(code: string): Promise<RoomInfo> {
    await signIn();
    return call("POST", `rooms/${encodeURIComponent(code)}/reopen`);
  },
  join: (digits: string): Promise<RoomInfo> => call("POST", "join", { code: digits }),
  async evenings(): Promise<PastEvening[]> {
    await signIn();
    return (await call<{ evenings: PastEvening[] }>("GET", "evenings")).evenings;
  },
  evening: (id: string): Promise<Evening> => call("GET", `evenings/${encodeURIComponent(id)}`),
  async scores<Details>(game: string): Promise<ScoreBoard<Details>[]> {
    await signIn();
    return (await call<{ boards: ScoreBoard<Details>[] }>("GET", `scores?game=${game}`)).boards;
  },
  listedRooms: async (): Promise<RoomInfo[]> => (await call<{ rooms: RoomInfo[] }>("GET", "rooms")).rooms,
  async host(): Promise<HostInfo> {
    hostInfo.value = await call<HostInfo>("GET", "host");
    return hostInfo.value;
  },
  invite: (): Promise<HostInfo> => call("POST", "invite"),
};

const megabyte = 2 ** 20;

export const documents = {
  /** The profile's own, newest first. */
  async list<Facts>(kind: string, game?: string): Promise<StoredDocument<Facts>[]> {
    await signIn();
    const path = `documents?${new URLSearchParams({ kind, ...(game && { game }) })}`;
    return (await call<{ documents: StoredDocument<Facts>[] }>("GET", path)).documents;
  },
  /** The host checks the content. A replay says its own game. */
  async upload<Facts>(content: Blob, kind: string, game?: string): Promise<StoredDocument<Facts>> {
    // The host would hang up on it before the browser had read why.
    const largest = content.size > megabyte ? (await api.host()).upload_bytes : megabyte;
    if (content.size > largest)
      throw new ApiError("too_large", { detail: t("limit.upload", { mb: largest / megabyte }) });
    await signIn();
    return call("POST", `documents?${new URLSearchParams({ kind, ...(game && { game }) })}`, content);
  },
  get: <Facts>(id: string): Promise<StoredDocument<Facts>> =>
    call("GET", `documents/${encodeURIComponent(id)}`),
  /** Reads its file now, and so finds any damage. */
  inspect: <Facts>(id: string): Promise<StoredDocument<Facts>> => call("POST", `documents/${id}/inspect`),
  content: async (id: string): Promise<Blob> =>
    (await send("GET", `documents/${encodeURIComponent(id)}/content`)).blob(),
  /** It keeps its id. The host refuses if it has changed since that revision. */
  replace: (
    { id, revision }: Pick<StoredDocument, "id" | "revision">,
    content: Blob,
  ): Promise<StoredDocument> => call("PUT", `documents/${id}/content?revision=${revision}`, content),
  restore: (id: string): Promise<StoredDocument> => call("POST", `documents/${id}/restore`),
  change: (id: string, changes: { name?: string; kept?: boolean }): Promise<StoredDocument> =>
    call("PATCH", `documents/${id}`, changes),
  remove: (id: string): Promise<unknown> => call("DELETE", `documents/${id}`),
  async create(game: string, kind: string, params: object): Promise<StoredDocument> {
    await signIn();
    return call("POST", "documents/new", { game, kind, ...params });
  },
  copy: <Facts>(id: string, name: string): Promise<StoredDocument<Facts>> =>
    call("POST", `documents/${id}/copy`, { name }),
  setPicture: (id: string, jpeg: Blob): Promise<unknown> => call("PUT", `documents/${id}/picture`, jpeg),
  pictureUrl: (id: string): string => `api/documents/${id}/picture`,
  downloadUrl: (id: string, format?: string): string =>
    `api/documents/${id}/content${format ? `?as=${format}` : ""}`,
};

export const replays = {
  index: (id: string): Promise<ReplayIndex> => call("GET", `replays/${encodeURIComponent(id)}`),
  async segment(id: string, number: number): Promise<Uint8Array> {
    const response = await send("GET", `replays/${encodeURIComponent(id)}/${number}`);
    return new Uint8Array(await response.arrayBuffer().catch(unreachable));
  },
};
