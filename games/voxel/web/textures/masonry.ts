import { noise } from "#web/engine/drawing";
import { type Color, mix, rgb, shade } from "./color";
import { mottle, type Painter, type Painters, type Point, stamp, textureSize, wrap } from "./pattern";
import { stoneColor } from "./rock";

interface Bond {
  color: Color;
  mortar: Color;
  width: number;
  height: number;
  roughness: number;
}

function bricks({ color, mortar, width, height, roughness }: Bond): Painter {
  return (x, y) => {
    const course = Math.floor(y / height);
    const along = wrap(x + (course * width) / 2 + 2);
    const [u, v] = [along % width, y % height];
    const wear = mottle(x, y, 6, 8, 21) * 0.4;
    if (u === width - 1 || v === height - 1) return shade(mortar, wear);
    const edge = v === 0 || u === 0 ? 1.1 : v === height - 2 || u === width - 2 ? -0.8 : 0;
    const firing = noise(Math.floor(along / width), course, 4) - 0.5;
    return shade(color, (edge + wear + firing * 1.5) * roughness);
  };
}

const stone = bricks({
  color: shade(stoneColor, 0.6),
  mortar: shade(stoneColor, -4),
  width: textureSize,
  height: 8,
  roughness: 1,
});

const cushions: Point[] = [
  [0, 5],
  [8, 13],
];
const sprigs: Point[] = [[11, 6]];

export const masonry: Painters = {
  "brick-clay": bricks({ color: rgb(0xb45c43), mortar: rgb(0xc4a98f), width: 8, height: 4, roughness: 1.1 }),
  "brick-quartz": bricks({
    color: rgb(0xeee7dc),
    mortar: rgb(0xc6bcba),
    width: 8,
    height: 8,
    roughness: 0.5,
  }),
  "brick-stone": stone,
  "brick-mossy_stone": (x, y) => {
    const moss =
      stamp(cushions, ["+#+", "ooo+..++", "-ooo+#oo-", ".--oo--", "...-"], x, y) ??
      stamp(sprigs, [".#+", "+oo+", "-o--", ".-"], x, y);
    return moss === undefined ? mix(stone(x, y), rgb(0x6d8a58), 0.12) : shade(rgb(0x6b8a4a), moss * 1.2);
  },
};
