import { noise } from "#web/engine/drawing";
import { clear, rgb, shade } from "./color";
import { family, inset, mottle, type Painter, type Painters, scatter, stamp, textureSize } from "./pattern";

const lobed = [".+#+", "+#+oo", "o+oo-", ".o--"];
const small = [".#+", "++o-", ".o-"];
const drooping = ["#+", "+#+o", "o+oo-", ".oo--", "...-"];
const needles = ["..#", ".+o+", "+o-o+", "o-.-o"];

const crowns = {
  acacia: { color: 0x809c38, leaf: small, count: 17 },
  birch: { color: 0xd2a93c, leaf: small, count: 18 },
  cherry: { color: 0xe9a3bf, leaf: small, count: 19 },
  dark_oak: { color: 0x377039, leaf: lobed, count: 11 },
  jungle: { color: 0x3f9645, leaf: drooping, count: 10 },
  mangrove: { color: 0x4f8c58, leaf: drooping, count: 11 },
  oak: { color: 0x54963b, leaf: lobed, count: 12 },
  spruce: { color: 0x366b54, leaf: needles, count: 13 },
};

const holesPerTile = 50;

function leaves({ color, leaf, count }: typeof crowns.oak): Painter {
  const clumps = scatter(count, color % 97);
  const at = (x: number, y: number) => stamp(clumps, leaf, x, y);
  // Holes open only between clumps, so that each clump keeps its shape.
  const holes = Array.from({ length: textureSize ** 2 }, (_, index) => index)
    .filter((index) => at(index % textureSize, Math.floor(index / textureSize)) === undefined)
    .sort((a, b) => noise(a >> 1, 0, count) - noise(b >> 1, 0, count))
    .slice(0, holesPerTile);
  return (x, y) => {
    if (holes.includes(y * textureSize + x)) return clear;
    return shade(rgb(color), (at(x, y) ?? -2.2) * 1.4 + mottle(x, y, 4, 4, count) * 0.4);
  };
}

const cactusColor = rgb(0x4f9650);
const spine = rgb(0xeee3ac);

export const foliage: Painters = {
  ...family("leaf-*", crowns, leaves),
  cactus: (x, y) => {
    const along = (y + Math.floor(x / 4) * 3) % 8;
    if (x % 4 === 1 && along === 1) return spine;
    const rib = x % 4 === 1 && along === 2 ? -2 : ([0, 1.4, 0, -2.4][x % 4] ?? 0);
    return shade(cactusColor, rib + mottle(x, y, 8, 3, 5) * 0.4);
  },
  "cactus-top": (x, y) => {
    const radius = Math.hypot(x - 7.5, y - 7.5);
    if (radius < 2) return rgb(radius < 1 ? 0xffdf7a : 0xee8a9c);
    const rib = Math.cos(Math.atan2(y - 7.5, x - 7.5) * 8);
    if (inset(x, y) === 3 && rib > 0.99) return spine;
    return shade(cactusColor, Math.round(rib) * 1.1 + (inset(x, y) === 0 ? -1.4 : 0.4));
  },
};
