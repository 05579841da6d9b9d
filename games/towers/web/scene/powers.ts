// How each spell, ability and device looks when it is used.

import type { Vector } from "#web/base/vector";
import { gold } from "./art";
import type { Effects } from "./effects";

type Show = (effects: Effects, place: Vector, radius: number) => void;

const muster: Show = (effects, place, radius) => {
  effects.ring(place, gold, Math.max(radius, 50));
  effects.burst(place, "#f3e6c8", 14, 56, 11);
};

const shows: Record<string, Show> = {
  meteor(effects, place, radius) {
    effects.streak({ x: place.x - 130, y: place.y - 300 }, place, "#ff9a2b", 56);
    effects.blast(place, radius);
  },
  keg: (effects, place, radius) => effects.blast(place, radius),
  warden(effects, place, radius) {
    effects.ring(place, "#ffe95e", radius);
    effects.ring(place, "#ffffff", 0.6 * radius);
    effects.burst(place, "#b59b72", 16, radius, 9);
  },
  huntress(effects, place, radius) {
    effects.ring(place, "#c9f59a", radius);
    effects.rain(place, "shot-archer", 22, radius);
  },
  sorcerer(effects, place, radius) {
    effects.ring(place, "#b8efff", radius);
    effects.scatter(place, "shot-frost", 14, radius);
  },
  geyser(effects, place, radius) {
    effects.ring(place, "#7ccbee", radius);
    effects.streak(place, { x: place.x, y: place.y - 130 }, "#7ccbee", 48);
    effects.burst({ x: place.x, y: place.y - 40 }, "#d8f4ff", 22, radius, 13);
  },
  totem(effects, place, radius) {
    for (const share of [1, 0.7, 0.4]) effects.ring(place, "#d08cff", share * radius);
    effects.burst(place, "#f3e2ff", 12, radius, 6);
  },
};

export const showPower = (effects: Effects, id: string, place: Vector, radius: number): void =>
  (shows[id] ?? muster)(effects, place, radius);
