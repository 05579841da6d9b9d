import { noise } from "#web/engine/drawing";
import { type Color, mix, rgb, shade } from "./color";
import { mottle, type Painter, type Painters, type Point, stamp, textureSize, wrap } from "./pattern";
import { cobblestone, stoneColor } from "./rock";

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

export const stoneBricks = bricks({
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

function mossy(bare: Painter): Painter {
  return (x, y) => {
    const moss =
      stamp(cushions, ["+#+", "ooo+..++", "-ooo+#oo-", ".--oo--", "...-"], x, y) ??
      stamp(sprigs, [".#+", "+oo+", "-o--", ".-"], x, y);
    return moss === undefined ? mix(bare(x, y), rgb(0x6d8a58), 0.12) : shade(rgb(0x6b8a4a), moss * 1.2);
  };
}

export const masonry: Painters = {
  "brick-clay": bricks({ color: rgb(0xb45c43), mortar: rgb(0xc4a98f), width: 8, height: 4, roughness: 1.1 }),
  "brick-quartz": bricks({
    color: rgb(0xeee7dc),
    mortar: rgb(0xc6bcba),
    width: 8,
    height: 8,
    roughness: 0.5,
  }),
  "brick-deepslate": bricks({
    color: rgb(0x56555e),
    mortar: rgb(0x302f38),
    width: 8,
    height: 4,
    roughness: 1.2,
  }),
  "brick-nether": bricks({
    color: rgb(0x4a272e),
    mortar: rgb(0x26161d),
    width: 8,
    height: 4,
    roughness: 1.4,
  }),
  "brick-mud": bricks({ color: rgb(0x9a7758), mortar: rgb(0x6f5443), width: 16, height: 4, roughness: 0.8 }),
  "brick-purpur": bricks({
    color: rgb(0xab80ad),
    mortar: rgb(0x7f5c8c),
    width: 8,
    height: 8,
    roughness: 0.8,
  }),
  "brick-prismarine": bricks({
    color: rgb(0x68ad9f),
    mortar: rgb(0x3d7775),
    width: 8,
    height: 8,
    roughness: 1,
  }),
  "brick-stone": stoneBricks,
  "brick-mossy_stone": mossy(stoneBricks),
  "rock-mossy_cobblestone": mossy(cobblestone),
};
