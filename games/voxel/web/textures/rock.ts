import { noise } from "#web/engine/drawing";
import { type Color, mix, rgb, shade } from "./color";
import {
  bevel,
  family,
  inset,
  mottle,
  nearest,
  type Painter,
  type Painters,
  type Point,
  scatter,
  stamp,
} from "./pattern";

export const stoneColor = rgb(0x94908d);

const ledges = scatter(5, 14);

const stone: Painter = (x, y) => {
  const ledge = stamp(ledges, [".+++", "-ooo++", ".---oo", "....--"], x, y);
  return shade(stoneColor, ledge === undefined ? mottle(x, y, 5, 8, 12) * 0.5 : ledge * 1.1 + 0.2);
};

function stones(count: number, contrast: number, salt: number): Painter {
  const centres = scatter(count, salt);
  return (x, y) => {
    const cell = nearest(centres, x, y);
    const leaves = (right: number, down: number) => nearest(centres, x + right, y + down) !== cell;
    if (leaves(1, 0) || leaves(0, 1)) return shade(stoneColor, -3.4 * contrast);
    const color = mix(stoneColor, rgb(0xb39c80), noise(cell, 0, salt) * 0.5);
    const edge = Number(leaves(0, -1) || leaves(-1, 0)) * 1.4 - Number(leaves(0, 2));
    return shade(color, edge * contrast + noise(cell, 1, salt) * 1.2 - 0.5);
  };
}

export const cobblestone = stones(8, 1, 5);

type Grain = readonly [body: number, fleck: number, contrast: number];

const polishable = {
  granite: [0xa8735f, 0xd6a892, 1],
  diorite: [0xd2d0cd, 0x8b8990, 0.6],
  andesite: [0x8b8e8f, 0xb0b3ae, 0.9],
} as const satisfies Record<string, Grain>;

const grains: Record<string, Grain> = {
  ...polishable,
  deepslate: [0x504f58, 0x6d6c76, 1.5],
  blackstone: [0x37313b, 0x554d5a, 1.6],
  quartz: [0xeee8df, 0xe2d9d2, 0.15],
  prismarine: [0x5c9f93, 0x8fcbb4, 1.2],
  obsidian: [0x201a2e, 0x4d3878, 1.8],
  netherrack: [0x763434, 0x9c5148, 1.5],
  end_stone: [0xdddba2, 0xbdb682, 0.6],
};

function flecked([body, fleck, contrast]: Grain): Painter {
  const flecks = scatter(11, body % 89);
  return (x, y) => {
    const spot = stamp(flecks, ["+o", ".-"], x, y);
    const color = spot === undefined ? rgb(body) : mix(rgb(body), rgb(fleck), 0.7 + spot * 0.3);
    return shade(color, mottle(x, y, 6, 8, body % 31) * 0.7 * contrast);
  };
}

function dressed(grain: Grain): Painter {
  const rough = flecked(grain);
  return (x, y) =>
    shade(mix(rough(x, y), rgb(grain[0]), 0.6), inset(x, y) === 0 ? bevel(x, y) * 1.3 - 0.6 : 0.3);
}

type Mineral = readonly [dark: number, body: number, light: number];

const minerals = {
  copper: [0x8a4130, 0xd27c4c, 0xffc392],
  iron: [0x858a9e, 0xcdd0d6, 0xfffcf2],
  emerald: [0x0f6b55, 0x2cbd72, 0xb4f7b0],
  lapis: [0x1c2872, 0x3558c0, 0x8db4f7],
  gold: [0xb06d1e, 0xf2bf3c, 0xfff4b0],
  diamond: [0x2a8cae, 0x6fe0e0, 0xecfff8],
} as const satisfies Record<string, Mineral>;

function gleam([dark, body, light]: Mineral, steps: number): Color {
  return mix(rgb(body), rgb(steps < 0 ? dark : light), Math.abs(steps) / 2);
}

function polished(mineral: Mineral): Painter {
  return (x, y) => {
    const ring = inset(x, y);
    if (ring === 0) return gleam(mineral, -1 + bevel(x, y) * 0.45);
    if (ring === 1) return gleam(mineral, 0.4 + bevel(x, y));
    if (ring === 3) return gleam(mineral, 0.1 - bevel(x, y) * 0.6);
    const glint = ring > 3 && [11, 12, 13, 16].includes(x + y) ? 0.7 : 0;
    return gleam(mineral, glint + Math.round((15 - x - y) / 5) * 0.15);
  };
}

function ore(mineral: Mineral): Painter {
  const nuggets: Point[] = [
    [5, 1],
    [8, 10],
  ];
  const flecks: Point[] = [
    [1, 7],
    [11, 5],
  ];
  const specks: Point[] = [
    [1, 2],
    [6, 7],
    [3, 13],
  ];
  return (x, y) => {
    const at = (down: number) =>
      stamp(nuggets, [".#+", "#+oo-", "+oo-=", ".-="], x, y + down) ??
      stamp(flecks, ["#+", "+o-", ".-="], x, y + down) ??
      stamp(specks, ["+-"], x, y + down);
    const steps = at(0);
    return steps === undefined ? shade(stone(x, y), at(-1) === undefined ? 0 : -2.2) : gleam(mineral, steps);
  };
}

// Iron is rusty in the ground: grey flecks would be lost in grey stone.
const ores: Record<string, Mineral> = {
  ...minerals,
  iron: [0x8f6b5e, 0xd9b79c, 0xfdeedb],
  coal: [0x17161f, 0x2c2b36, 0x595a6b],
};

export const rock: Painters = {
  "rock-stone": stone,
  "rock-cobblestone": cobblestone,
  ...family("rock-*", grains, flecked),
  ...family<Grain>("polished-*", { ...polishable, stone: [0xa5a3a1, 0x9a9898, 0.4] }, dressed),
  "mineral-patina": polished([0x2f6b62, 0x56a58b, 0xa5dcc0]),
  "rock-gravel": stones(22, 0.65, 8),
  ...family<Mineral>("mineral-*", minerals, polished),
  ...family("ore-*", ores, ore),
};
