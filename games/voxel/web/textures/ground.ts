import { type Color, mix, rgb, shade } from "./color";
import { family, mottle, type Painter, type Painters, scatter, stamp, wrap } from "./pattern";

const turn = Math.PI / 8;

function soil(color: Color, salt: number): Painter {
  const clods = scatter(9, salt);
  const pebbles = scatter(2, salt + 1);
  return (x, y) => {
    const pebble = stamp(pebbles, ["#+", "o-"], x, y);
    if (pebble !== undefined) return shade(mix(color, rgb(0xa39a8e), 0.2), pebble * 0.9);
    return shade(color, stamp(clods, [".++", "+oo-", ".--"], x, y) ?? mottle(x, y, 8, 8, salt) * 0.5);
  };
}

function grass(color: Color, salt: number): Painter {
  const tufts = scatter(7, salt);
  const blades = scatter(14, salt + 1);
  return (x, y) => {
    const blade = stamp(tufts, ["..#", "+.+", "+-o", ".-"], x, y) ?? stamp(blades, ["+", "+", "-"], x, y);
    return shade(color, (blade ?? 0) * 0.85 + mottle(x, y, 8, 8, salt) * 0.25);
  };
}

function ripple(x: number, y: number, crests: number): number {
  return Math.sin((y * crests + x) * turn + Math.sin(x * turn * 2 + y * turn) * 1.1);
}

const dirt = soil(rgb(0x8c6142), 3);
const drifts = scatter(5, 9);

const snow: Painter = (x, y) => {
  const drift = stamp(drifts, [".+++", "-ooo+", ".---"], x, y) ?? mottle(x, y, 5, 8, 2) * 0.4;
  return mix(rgb(0xeef3f8), drift < 0 ? rgb(0xe1eaf6) : rgb(0xfcfcf9), Math.abs(drift));
};

const turfs = { grass: grass(rgb(0x72a646), 15), dry: grass(rgb(0xaea658), 23), snow };

function fringed(top: Painter): Painter {
  const depth = (x: number) => Number("4564345543467543"[wrap(x)]);
  return (x, y) => {
    const below = y - depth(x);
    if (below < 0) return shade(top(x, y), below === -1 ? -1.2 : 0);
    return shade(dirt(x, y), Math.min(0, below * 2 - 3));
  };
}

const sandstoneColor = rgb(0xdcbd85);
const strata = [1, 0.5, 0.5, 0, -1.4, 0.6, 0, 0, -0.6, -0.6, -1.6, 0.8, 0.3, 0, 0, -1.2];
const pits = scatter(5, 31);
const cracks = scatter(3, 17);

function layered(color: Color, seam: Color): Painter {
  return (x, y) => {
    const layer = strata[wrap(y + Math.max(0, mottle(x, y, 3, 2, 7)))] ?? 0;
    return shade(mix(color, seam, Math.max(0, -layer) * 0.3), layer * 0.6);
  };
}

export const ground: Painters = {
  ...family("turf-*", turfs, (top) => top),
  ...family("turf-*-side", turfs, fringed),
  snow,
  "soil-dirt": dirt,
  "soil-silt": soil(rgb(0x6b594b), 6),
  "soil-moss": grass(rgb(0x5d8038), 31),
  "soil-basalt": (x, y) => {
    const column = x + mottle(x, y, 4, 3, 4);
    return shade(rgb(0x4c4a57), ([1.2, 0.2, 0, -2][wrap(column, 4)] ?? 0) + mottle(x, y, 4, 6, 8) * 0.7);
  },
  "soil-clay": (x, y) =>
    shade(rgb(0xa3a6b4), mottle(x, y, 3, 8, 5) * 0.6 + (stamp(pits, ["--", ".++"], x, y) ?? 0) * 0.7),
  sand: (x, y) => shade(rgb(0xe4cc93), Math.round(ripple(x, y, 3)) * 0.42 + mottle(x, y, 16, 16, 1) * 0.22),
  sandstone: layered(sandstoneColor, rgb(0xd29a62)),
  "rock-red_sandstone": layered(rgb(0xc4733c), rgb(0xa5502e)),
  "sandstone-top": (x, y) =>
    shade(sandstoneColor, 0.3 + (stamp(pits, ["--", ".+"], x, y) ?? mottle(x, y, 5, 5, 3) * 0.5) * 0.9),
  ice: (x, y) => {
    const crack = stamp(cracks, ["....+", "...#", "..#.++", ".+", "+"], x, y) ?? 0;
    const sheen = Math.round(Math.sin((x + y) * turn * 2) * 0.6) + mottle(x, y, 4, 4, 6);
    return mix(rgb(0x9ccbee), rgb(0xeafaff), 0.16 + sheen * 0.07 + crack * 0.24);
  },
  water: (x, y) => {
    const wave = ripple(x, y, 3);
    const crest = wave > 0.85 && mottle(x, y, 4, 4, 9) >= 0 ? 0.14 : 0;
    return mix(rgb(0x2f86bd, 190), rgb(0x9be3ea), 0.14 + Math.round(wave) * 0.06 + crest);
  },
};
