// What the host keeps for this profile: maps and scores.

import { api, documents } from "#web/api/api";
import type { Board, Client } from "../client";

export const game = "towers";
export const mapKind = "tower-map";

/** See `score_of` in ../../io/save_format.cpp. */
interface ScoreDetails {
  title: string;
  won: boolean;
  wave: number;
  names: string[];
}

const scoresShown = 5;

/** One mode on one map, at one difficulty. */
export interface ScoreBoard {
  mode: string;
  map: string;
  /** Empty for the normal one. */
  difficulty: string;
  /** The name of the pack that it was played with, or empty. */
  pack: string;
  title: string;
  stars: number;
  best: (ScoreDetails & { score: number })[];
}

export interface OwnMap {
  id: string;
  revision: number;
  board: Board;
}

export interface Library {
  maps: OwnMap[];
  scores: ScoreBoard[];
}

export const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** The revision is asked for first, so that a change in between makes it too old and never too new. */
export async function fetchMap(client: Client, id: string, known?: number): Promise<OwnMap> {
  const revision = known ?? (await documents.get(id)).revision;
  return { id, revision, board: client.readMap(await bytesOf(await documents.content(id))) };
}

async function fetchScores(): Promise<ScoreBoard[]> {
  return (await api.scores<ScoreDetails>(game)).map(({ board, pack, stars, best }) => {
    const [mode = "", map = "", difficulty = ""] = board.split("/");
    return {
      mode,
      map,
      difficulty,
      pack,
      title: best[0]?.title ?? "",
      stars,
      best: best.slice(0, scoresShown),
    };
  });
}

export async function fetchLibrary(client: Client): Promise<Library> {
  const [maps, scores] = await Promise.all([
    documents
      .list(mapKind, game)
      .then((all) => Promise.all(all.map(({ id, revision }) => fetchMap(client, id, revision)))),
    fetchScores(),
  ]);
  return { maps, scores };
}
