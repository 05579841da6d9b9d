import { links } from "#shell/router";

const home = links.game("towers");

export const shelfLinks = {
  home,
  level: (id: string): string => `${home}/level/${id}`,
  /** Whoever has this link can play the map, and edit a copy. */
  map: (document: string): string => `${home}/map/${document}`,
  editor: (document = ""): string => `${home}/editor/${document}`,
};
