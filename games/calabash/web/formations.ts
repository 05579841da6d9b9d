// The formations that a player can pick: built-in ones, and custom ones stored with the profile.

import { signal } from "@preact/signals";
import { documents, type StoredDocument } from "#web/api/api";
import type { Vector } from "#web/base/vector";
import type { MatchInfo } from "./client";
import { t } from "./messages";

export interface Formation {
  id: string;
  name: string;
  cells: Vector[];
  own?: boolean;
}

interface Facts {
  cells: Vector[];
}

const customFormations = signal<StoredDocument<Facts>[]>([]);

/** Such as "a8". */
export const cellName = ({ x, y }: Vector): string => `${String.fromCharCode("a".charCodeAt(0) + x)}${y + 1}`;

export function allFormations(matchInfo: MatchInfo): Formation[] {
  return [
    ...matchInfo.formations.map(({ id, cells }) => ({ id, name: t.named(`formation.${id}`), cells })),
    ...customFormations.value.map(({ id, name, facts }) => ({ id, name, cells: facts.cells, own: true })),
  ];
}

export async function loadFormations(): Promise<void> {
  customFormations.value = await documents.list<Facts>("formation", "calabash");
}

/** Returns its id. */
export async function saveFormation(name: string, cells: Vector[]): Promise<string> {
  const file = JSON.stringify({ kind: "formation", version: 1, name, cells: cells.map(cellName) });
  const saved = await documents.upload<Facts>(new Blob([file]), "formation", "calabash");
  customFormations.value = [saved, ...customFormations.value];
  return saved.id;
}

export async function removeFormation(id: string): Promise<void> {
  await documents.remove(id);
  customFormations.value = customFormations.value.filter((document) => document.id !== id);
}
