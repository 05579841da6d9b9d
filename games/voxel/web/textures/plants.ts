import { clear, rgb } from "./color";
import { family, type Painter, type Painters, textureSize } from "./pattern";
import { sprites, tulip } from "./sprites";

type Inks = Record<string, number>;

const inks: Inks = {
  L: 0x98c656,
  G: 0x5c9a40,
  g: 0x47833c,
  d: 0x386e3b,
  Y: 0xffee85,
  y: 0xf9cb38,
  o: 0xdd952a,
  P: 0xf8754f,
  R: 0xdc3c35,
  r: 0xa3283b,
  k: 0x3a2434,
  C: 0xa6e0f8,
  c: 0x4fb5ec,
  B: 0x6c94f0,
  b: 0x3d64cc,
  V: 0xdfa8f0,
  v: 0xb06fd6,
  u: 0x7549ab,
  W: 0xfffcf0,
  w: 0xd0d6e6,
  T: 0xc29a62,
  t: 0x9a7044,
  n: 0x6f4d35,
};

const tulipPetals: Record<string, Inks> = {
  red: { 1: 0xf8754f, 2: 0xdc3c35, 3: 0xa3283b },
  white: { 1: 0xfffef6, 2: 0xeeebe4, 3: 0xc3c8dc },
  pink: { 1: 0xffd2d6, 2: 0xf59bb7, 3: 0xcc6a9b },
};

function sprite(rows: readonly string[], palette: Inks): Painter {
  return (x, y) => {
    const ink = palette[rows[y - textureSize + rows.length]?.[x] ?? ""];
    return ink === undefined ? clear : rgb(ink);
  };
}

export const plants: Painters = {
  ...family("plant-*", sprites, (rows) => sprite(rows, inks)),
  ...family("plant-*_tulip", tulipPetals, (petals) => sprite(tulip, { ...inks, ...petals })),
};
