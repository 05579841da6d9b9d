// What the rules have, and how far this profile has come.

import { call, signIn } from "#web/api/api";
import { game } from "./own-maps";

export interface Stage {
  id: string;
  /** Empty for a map that is not on the world map. */
  region: string;
  /** In the px of world.svg. */
  x: number;
  y: number;
  waves: number;
  boss: string;
  enemies: string[];
  stars: number;
  hard_won: boolean;
  challenge_won: boolean;
  /** No `towers` means all of them. */
  challenge: { towers: string[]; castle: number; heroes: boolean; spells: boolean };
}

export interface Upgrade {
  id: string;
  rank: number;
  /** Each one's price, and the percentage that the upgrade gives in all at that rank. */
  ranks: { stars: number; amount: number }[];
}

export interface Catalog {
  stars: number;
  spent: number;
  stages: Stage[];
  upgrades: Upgrade[];
  towers: { id: string; branches: string[] }[];
  enemies: { id: string; boss: boolean; traits: string[] }[];
  heroes: string[];
  spells: string[];
  lands: string[];
  /** What a map gets if it has none of its own. The waves are written as in a map file. */
  coins: number;
  waves: string[];
  rules: number[];
}

export async function fetchCatalog(): Promise<Catalog> {
  await signIn();
  return call("GET", `games/${game}/catalog`);
}

export const campaignOf = ({ stages }: Catalog): Stage[] => stages.filter(({ region }) => region !== "");
