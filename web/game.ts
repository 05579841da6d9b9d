// What a game gives the shell, and what the shell gives a game.

import games from "parlor:games";
import type { ComponentChildren, FunctionComponent } from "preact";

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
  load(onProgress: (share: number) => void): Promise<LoadedGame>;
}

export interface LoadedGame {
  /** Fills the window for the length of one match. */
  Match: FunctionComponent<MatchProps>;
  /** Its controls, for the menu. */
  Controls: FunctionComponent;
}

/** The game's share of the room's socket. */
export interface MatchLink {
  send(message: Uint8Array): void;
  /** Hands over the messages that have already come, and then each new one. Returns how to stop. */
  listen(listener: (message: Uint8Array) => void): () => void;
}

export interface MatchProps {
  link: MatchLink;
  /** Play again and the like, for the game to place on its result screen. */
  afterMatch: ComponentChildren;
  /** For a fault that the match cannot go on from. */
  onFailure(error: unknown): void;
}

export function findGame(id: string): GameEntry | undefined {
  return games.find((game) => game.id === id);
}
