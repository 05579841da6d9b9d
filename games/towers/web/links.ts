import { signal } from "@preact/signals";
import { links } from "#web/api/router";

const home = links.game("towers");

/** The map that the editor last started a game on, so that the game can lead back to it. */
export const underTest = signal<{ document: string; text: string } | undefined>(undefined);

export const libraryLinks = {
  home,
  level: (id: string): string => `${home}/level/${id}`,
  /** Whoever has this link can play the map, and edit a copy. */
  map: (document: string): string => `${home}/map/${document}`,
  editor: (document = ""): string => `${home}/editor/${document}`,
};
