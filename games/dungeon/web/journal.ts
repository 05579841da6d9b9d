// What the player has met, over all their runs. It is kept by name, since packs and maps number things differently.

import { stored } from "#web/base/stored";
import type { FloorInfo, View } from "./wire";

export const journal = stored<{ species: string[]; items: string[] }>("dungeon.journal", {
  species: [],
  items: [],
});

export function noteInJournal(floorInfo: FloorInfo, met: NonNullable<View["journal"]>): void {
  const merged = (group: "species" | "items"): string[] => [
    ...new Set([
      ...journal.peek()[group],
      ...met[group].flatMap((index) => floorInfo[group][index]?.name ?? []),
    ]),
  ];
  journal.value = { species: merged("species"), items: merged("items") };
}
