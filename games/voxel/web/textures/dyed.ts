import { clear, mix, rgb, shade } from "./color";
import { bevel, family, inset, mottle, type Painter, type Painters, scatter, stamp } from "./pattern";

const dyes = {
  yellow: 0xf0c53f,
  white: 0xf0ece4,
  red: 0xbf3d38,
  purple: 0x7c49a8,
  pink: 0xee9bb0,
  orange: 0xea8632,
  magenta: 0xbf54a6,
  lime: 0x8fc643,
  light_gray: 0xaaa7a5,
  light_blue: 0x6fb6e2,
  green: 0x4b7f3a,
  gray: 0x5e5e68,
  cyan: 0x2b9ba0,
  brown: 0x7d5337,
  blue: 0x3b59ad,
  black: 0x28262f,
};

const stitch = [
  [0.8, -0.5, -0.7, 0.5],
  [0.6, 0.5, 0.2, 0.2],
  [-0.3, 0.7, 0.4, -0.6],
  [-0.8, 0, -0.2, -1.1],
];

function wool(dye: number): Painter {
  return (x, y) => shade(rgb(dye), (stitch[y % 4]?.[x % 4] ?? 0) * 1.15 + mottle(x, y, 4, 4, 6) * 0.15);
}

const pores = scatter(5, 19);

function concrete(dye: number): Painter {
  return (x, y) => shade(rgb(dye), (stamp(pores, ["-", "+"], x, y) ?? mottle(x, y, 5, 6, 7) * 0.5) * 0.45);
}

const clay = 0xa5654a;

function terracotta(dye: number): Painter {
  const color = shade(mix(rgb(dye), rgb(clay), 0.38), -1.2);
  return (x, y) => shade(color, mottle(x, y, 3, 10, 13) * 0.3 + (stamp(pores, ["-"], x, y) ?? 0) * 0.5);
}

/** A texel is solid or clear, so the colour is in a frame and a lattice. */
function stainedGlass(dye: number): Painter {
  return (x, y) => {
    if (inset(x, y) === 0) return shade(rgb(dye), bevel(x, y) * 0.8 - 1);
    const lattice = (x + y) % 8 === 7 || (x - y + 16) % 8 === 0;
    return lattice ? shade(rgb(dye), 1) : clear;
  };
}

export const dyed: Painters = {
  ...family("wool-*", dyes, wool),
  ...family("concrete-*", dyes, concrete),
  ...family("terracotta-*", { ...dyes, plain: clay }, terracotta),
  ...family("glass-*", dyes, stainedGlass),
};
