// Routes live in the URL's fragment, so the page works under any sub-path and room codes stay out of referrers.

import { signal } from "@preact/signals";
import { ownerKey } from "../base/stored";

/** The token of a profile that a link has brought from another browser, until it is taken or turned down. */
export const offeredToken = signal("");
/** From when the owner's link is opened until this browser has the owner's profile. */
export const ownerLinkOpened = signal(false);

/** A secret is taken out of the address at once, and so out of the history. */
function read(): string[] {
  const [, kind, secret = ""] = /^#(owner|profile)=([\w-]+)$/.exec(location.hash) ?? [];
  if (kind !== undefined) {
    (kind === "owner" ? ownerKey : offeredToken).value = secret;
    if (kind === "owner") ownerLinkOpened.value = true;
    history.replaceState(null, "", "#/");
  }
  return location.hash
    .slice(1)
    .split("/")
    .filter((part) => part !== "");
}

export const route = signal(read());
window.addEventListener("hashchange", () => {
  route.value = read();
});

export const links = {
  home: "#/",
  game: (id: string): string => `#/${id}`,
  pack: (game: string, id: string): string => `#/${game}/pack/${id}`,
  owner: "#/owner",
  profile: (token: string): string => `#profile=${token}`,
  replays: "#/replays",
  replay: (id: string): string => `#/replays/${id}`,
  join: (digits: string): string => `#/join/${digits}`,
  display: (code: string): string => `#/display/${code}`,
  leaderboards: (game: string): string => `#/leaderboards/${game}`,
  evenings: "#/evenings",
  evening: (id: string): string => `#/evenings/${id}`,
  world: (code: string): string => `#/world/${code}`,
  room: (code: string): string => `#/room/${code}`,
};
