// Routes live in the URL's fragment, so the page works under any sub-path and room codes stay out of referrers.

import { signal } from "@preact/signals";
import { ownerKey } from "./stored";

function read(): string[] {
  const key = /^#owner=(\w+)$/.exec(location.hash)?.[1];
  if (key !== undefined) {
    ownerKey.value = key;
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
  replays: "#/replays",
  replay: (id: string): string => `#/replays/${id}`,
  room: (code: string): string => `#/room/${code}`,
};
