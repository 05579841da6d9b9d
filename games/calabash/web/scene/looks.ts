// How each skill looks and sounds.

import { lookOf as packLookOf } from "#web/engine/looks";
import type { Skill } from "../client";

export type Element = "earth" | "fire" | "water" | "ice" | "blade" | "magic" | "blessing";
export type Motion = "burst" | "rise" | "fall" | "swirl" | "gather";

export interface Look {
  element: Element;
  colour: string;
  /** The particles over its area: their sprite, count, size in cells and motion. */
  picture: string;
  count: number;
  size: number;
  motion: Motion;
  shakes?: boolean;
  /** Cast so often that its name and filled area would hide the fight, so they are left out. */
  quiet?: boolean;
}

const look = (
  element: Element,
  colour: string,
  picture: string,
  count: number,
  size: number,
  motion: Motion,
): Look => ({ element, colour, picture, count, size, motion });

const looks = new Map(
  Object.entries<Look>({
    heal: look("blessing", "#8dff8a", "fx-leaf", 16, 0.55, "rise"),
    rally: look("blessing", "#ffd83e", "skill-rally", 9, 0.7, "rise"),
    burrow: { ...look("earth", "#c8894a", "fx-dust", 14, 0.9, "burst"), shakes: true },
    pitfall: look("earth", "#4a2c18", "skill-pitfall", 6, 1.1, "gather"),
    smash: { ...look("earth", "#ff6a3d", "fx-spark", 14, 0.9, "burst"), shakes: true },
    quake: { ...look("earth", "#b9783c", "skill-quake", 16, 1, "rise"), shakes: true },
    reveal: { ...look("magic", "#ffb347", "fx-eye", 10, 0.8, "burst"), quiet: true },
    snipe: look("blade", "#fff3a6", "fx-spark", 22, 0.6, "burst"),
    iron: look("blessing", "#ffe36e", "fx-spark", 8, 0.5, "burst"),
    ward: look("blessing", "#ffe36e", "skill-ward", 9, 0.65, "fall"),
    fire: look("fire", "#ff8a2b", "fx-flame", 26, 0.95, "burst"),
    inferno: look("fire", "#ff5226", "fx-flame", 12, 1.15, "rise"),
    flood: look("water", "#45b8ff", "fx-wave", 24, 1.15, "burst"),
    rain: look("water", "#9be2ff", "skill-rain", 6, 0.8, "fall"),
    vanish: look("magic", "#7aa6ff", "fx-dust", 9, 0.8, "swirl"),
    ambush: look("blade", "#7aa6ff", "skill-ambush", 3, 0.9, "gather"),
    gourd: look("magic", "#c681ff", "fx-star", 10, 0.5, "swirl"),
    whirlwind: look("magic", "#c681ff", "skill-whirlwind", 12, 1, "swirl"),
    freeze: look("ice", "#aeeaff", "skill-freeze", 10, 0.95, "rise"),
    blizzard: look("ice", "#e2f7ff", "skill-blizzard", 14, 0.65, "fall"),
    sting: look("blade", "#a6e82f", "fx-bubble", 8, 0.45, "burst"),
    venom: look("water", "#8fd122", "fx-bubble", 22, 0.75, "rise"),
    charge: { ...look("earth", "#ff8d4d", "fx-dust", 20, 0.9, "burst"), shakes: true },
    frenzy: look("fire", "#ff4d45", "skill-frenzy", 5, 0.6, "swirl"),
    swarm: { ...look("magic", "#ffcf3e", "skill-swarm", 5, 0.6, "swirl"), quiet: true },
    torrent: look("water", "#45b8ff", "fx-wave", 16, 0.9, "burst"),
    tongue: look("blade", "#ff8fb0", "fx-bubble", 8, 0.45, "gather"),
    screech: look("magic", "#d8b4ff", "skill-screech", 7, 0.7, "burst"),
    swoop: look("blade", "#ff6f7d", "skill-swoop", 2, 1, "gather"),
    web: look("magic", "#f4f0e6", "skill-web", 4, 1.1, "gather"),
    snare: look("blade", "#f4f0e6", "skill-web", 6, 0.6, "burst"),
    barrage: look("blade", "#ffcf3e", "skill-barrage", 5, 0.7, "fall"),
    hive: { ...look("blessing", "#ffcf3e", "skill-hive", 5, 0.6, "rise"), quiet: true },
    tail: look("earth", "#7fb04a", "fx-dust", 12, 0.9, "swirl"),
    scales: look("blessing", "#7fb04a", "skill-scales", 4, 0.6, "rise"),
    plague: look("water", "#8fd122", "fx-bubble", 10, 0.6, "rise"),
    pounce: look("blade", "#ffe9d1", "skill-pounce", 2, 1.1, "gather"),
  }),
);

const plain = look("magic", "#ffffff", "fx-spark", 10, 0.6, "burst");

export function lookOf(skill: Skill | undefined): Look {
  const own = packLookOf("skills", skill?.id);
  const usual = looks.get(own?.base ?? skill?.id ?? "") ?? plain;
  // Its base's particles are not in its colours, and its icon is.
  return own?.tint || own?.image
    ? { ...usual, colour: own.tint || usual.colour, picture: `skill-${own.id}` }
    : usual;
}
