// What the host keeps for this profile: maps, unfinished games and scores.

import { documents, type StoredDocument } from "#shell/api";
import type { Board, Briefing, Core } from "../core";

export const game = "towers";
export const mapKind = "tower-map";

/** One mode on one map, in the document that ../../rules/archive.cpp writes. */
export interface ScoreBoard {
  mode: string;
  map: string;
  title: string;
  stars: number;
  best: { score: number; won: boolean; wave: number; names: string[] }[];
}

export interface OwnMap {
  id: string;
  board: Board;
}

export interface SavedGame {
  id: string;
  briefing: Briefing;
  wave: number;
  castle: number;
}

export interface Library {
  maps: OwnMap[];
  saved: SavedGame[];
  scores: ScoreBoard[];
}

export const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export async function fetchMap(core: Core, id: string): Promise<OwnMap> {
  return { id, board: core.readMap(await bytesOf(await documents.content(id))) };
}

async function fetchSaved(core: Core, { id }: StoredDocument): Promise<SavedGame[]> {
  const briefing = core.openSavedGame(await bytesOf(await documents.content(id)));
  if (!briefing) return [];
  const { wave, castle } = core.frame(0).status;
  return [{ id, briefing, wave, castle }];
}

export async function fetchLibrary(core: Core): Promise<Library> {
  const [maps, saved, scores] = await Promise.all([
    documents.list(mapKind, game).then((all) => Promise.all(all.map(({ id }) => fetchMap(core, id)))),
    documents.list("tower-game", game).then((all) => Promise.all(all.map((one) => fetchSaved(core, one)))),
    documents.newest<{ boards: ScoreBoard[] }>("tower-scores", game),
  ]);
  return { maps, saved: saved.flat(), scores: scores?.boards ?? [] };
}
