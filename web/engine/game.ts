// What a game gives the shell, and what the shell gives a game.

import games from "parlor:games";
import type { ComponentChildren, FunctionComponent } from "preact";
import { ApiError, type RoomParams } from "../api/api";
import type { StoredPack } from "../api/packs";
import type { Tune } from "./music";
import { hasWebGl2, isAccelerated } from "./webgl";

/** A game's `web/entry.ts`. It is part of the home page, so everything heavy waits for `load`. */
export interface GameEntry {
  id: string;
  title: string;
  cover: string;
  accent: string;
  /** Its words for "tagline", "about", "crowd", "option.KEY", "option.KEY.VALUE" and "tally.NAME". */
  text(key: string): string;
  /** The tallies to show on its page. */
  tallies: string[];
  needsWebGl2?: boolean;
  /** Its rooms have no lobby, so its page does not offer one. */
  noLobby?: boolean;
  /** More for its page, under Play: its worlds, say. */
  loadLibrary?(): Promise<FunctionComponent<LibraryProps>>;
  /** For a game that has saves: words for one, from the facts that the host gives it. */
  describeSave?(facts: SaveFacts): { title: string; detail: string };
  /** By the group of a pack's kinds: the keys of the messages that name one, and of the one that describes it. */
  kindMessages?: Record<string, (id: string) => { names: string[]; about?: string }>;
  /** Its library takes the files that are dropped on its page, unless they are a pack. */
  takesDrops?: boolean;
  /** Runs before its page opens a room. */
  prepare?(params: RoomParams): Promise<void>;
  /** It is called again whenever the page's looks have changed: see looks.ts. */
  load(onProgress: (share: number) => void): Promise<LoadedGame>;
}

export type SaveFacts = Record<string, string | number | undefined>;

export interface LibraryProps {
  /** Opens a room, and goes there. */
  play(params: RoomParams): void;
  /** What follows the game's id in the page's address, such as the id of a shared map. */
  path: string[];
  /** The one that `play` plays with. */
  pack?: StoredPack;
}

export interface LoadedGame {
  /** Fills the window for the length of one match. */
  Match: FunctionComponent<MatchProps>;
  /** Fills the window with a recorded match. The shell lays its own controls over the bottom 64 px. */
  Replay?: FunctionComponent<ReplayProps>;
  /** Its controls, for the menu. */
  Controls: FunctionComponent;
  tune: Tune;
}

/** The game's channel on the room's socket. */
export interface MatchLink {
  send(message: Uint8Array): void;
  /** Delivers the buffered messages, and then each new one. Returns a function that stops it. */
  listen(listener: (message: Uint8Array) => void): () => void;
  /** Tells the host that the match is set up on this page, if it has not been told. A new match is held until all its players' are. */
  reportDrawn(): void;
  readonly isHeld: boolean;
}

export interface MatchProps {
  link: MatchLink;
  /** Play again and the like, for the game to place on its result screen. */
  afterMatch: ComponentChildren;
  /** For the room's leader, after the match: starts another with one option changed. */
  playWith?(option: string, value: string): void;
  /** The id of the document that the match takes place in, if it is this player's. */
  home: string;
  /** The id of the room's pack, or empty. */
  pack: string;
  /** Whether the shell's menu or chat is over the game. */
  covered: boolean;
  openMenu(): void;
  /** False while the connection is lost. What is sent then is dropped. */
  online: boolean;
  /** For a fault that the match cannot go on from. */
  onFailure(error: unknown): void;
}

/** What a replay should show now. */
export interface ReplayMoment {
  /** It is the same object for as long as the moment lies within it. See src/core/segment.hpp. */
  segment: Uint8Array;
  /** With a fraction. Playback stops on a segment's last tick for one frame before it enters the next. */
  tick: number;
  /** Playback did not pass through the ticks before this one, so what happened in them is not to be shown. */
  jumped: boolean;
  /** How much game time has passed since the last call; zero while paused. */
  seconds: number;
}

export interface ReplayProps {
  /** The version of the game's records that the replay has. */
  codec: number;
  /** The seat of the person whose copy of the replay it is, if they played. */
  seat?: number;
  /** Nobody is at the controls, so the camera keeps to the action by itself. */
  automatic?: boolean;
  /** The frame loop calls it once a frame. Undefined until the first segment has loaded. */
  advance(now: number): ReplayMoment | undefined;
  onFailure(error: unknown): void;
}

const preloadAfterMs = 1000;

export function findGame(id: string): GameEntry | undefined {
  return games.find((game) => game.id === id);
}

/** For a screen that is about to draw it. */
export async function loadToDraw(game: GameEntry, onProgress: (share: number) => void): Promise<LoadedGame> {
  if (game.needsWebGl2 && !hasWebGl2()) throw new ApiError("no_webgl");
  return game.load(onProgress);
}

/** Does the slow parts of a first start while somebody reads the game's page. Returns a function that calls it off. */
export function preloadSoon(game: GameEntry): () => void {
  const preload = (): void => {
    isAccelerated();
    // A failure is told when the game is wanted.
    game.load(() => {}).catch(() => {});
  };
  const timer = setTimeout(preload, preloadAfterMs);
  return () => clearTimeout(timer);
}

/** A name from a replay or a document: the game's own word for it, if it has one under "GROUP.NAME". */
export function nameIn(game: GameEntry, group: "unit" | "winner" | `kind${string}`, name: string): string {
  const text = game.text(`${group}.${name}`);
  return text === `${group}.${name}` ? name : text;
}
