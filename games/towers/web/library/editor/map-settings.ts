// The lines of a map file that follow its grid. The editor writes them, and the C++ reads them back.

import type { Board, Client } from "../../client";
import type { Catalog } from "../catalog";

export type Group = Board["waves"][number]["groups"][number];
export type Wave = Group[];

/** A group's entrance, if it takes all of them in turn. */
export const everyEntrance = -1;
/** A group's enemy, if each is of a random kind. */
export const anyEnemy = "any";

const writeGroup = ({ count, enemy, gap, entrance }: Group): string =>
  `${count} ${enemy} every ${gap}${entrance === everyEntrance ? "" : ` from ${entrance + 1}`}`;

export const writeWave = (wave: Wave): string => wave.map(writeGroup).join(", ");

/** Replaces a setting's lines with one for each value. With none, the map takes the usual setting. */
export function withSetting(
  client: Client,
  board: Board,
  key: "land" | "coins" | "wave",
  values: (string | number)[],
): Board {
  const kept = board.text.split("\n").filter((line) => line !== "" && !line.startsWith(`${key}:`));
  return client.readMap([...kept, ...values.map((value) => `${key}: ${value}`)].join("\n"));
}

/** The map's own, or else the usual ones. */
export function wavesOf(client: Client, board: Board, catalog: Catalog): Wave[] {
  const { waves } = board.waves.length > 0 ? board : withSetting(client, board, "wave", catalog.waves);
  return waves.map(({ groups }) => groups);
}

export function enemiesOf(client: Client, board: Board, catalog: Catalog): string[] {
  const named = new Set(wavesOf(client, board, catalog).flatMap((wave) => wave.map(({ enemy }) => enemy)));
  return catalog.enemies.map(({ id }) => id).filter((id) => named.has(id));
}
