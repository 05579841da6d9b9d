// Furniture and fittings of wood and iron.

import { noise } from "#web/engine/drawing";
import { clear, mix, rgb, shade } from "./color";
import { stoneBricks } from "./masonry";
import { bevel, inset, mottle, type Painter, type Painters, stamp } from "./pattern";

const oak = rgb(0xc0945a);
const spruce = rgb(0x8a623d);
const iron = rgb(0x4b4854);
const straw = rgb(0xd9b548);
const twine = rgb(0x96483e);
const covers = [0xa8403a, 0x3f5f9e, 0x4f8250, 0xd3a945, 0x7a4c8c, 0xd8cdb4, 0x35787c];

const wrought: Painter = (x, y) => shade(iron, mottle(x, y, 6, 6, 4) * 0.7);
const hoop: Painter = (x, y) => shade(iron, x % 4 === 1 ? 3 : 0.6 + mottle(x, y, 6, 6, 4) * 0.5);

const bookshelf: Painter = (x, y) => {
  const row = y % 8;
  if (x === 0 || x === 15 || row === 0 || row === 7)
    return shade(oak, (row === 7 ? -1.6 : 0) + mottle(x, y, 3, 16, 6) * 0.6);
  const [book, shelf] = [(x - 1) >> 1, y >> 3];
  const top = 1 + Math.floor(noise(book, shelf, 3) * 3);
  if (row < top) return shade(spruce, -9);
  const cover = rgb(covers[(book * 3 + shelf * 5) % covers.length] ?? 0);
  return shade(row === top + 1 ? mix(cover, rgb(0xf2e2b0), 0.45) : cover, x % 2 === 1 ? 0.6 : -1.6);
};

export const joinery: Painters = {
  bookshelf,
  workbench: (x, y) => {
    const grain = mottle(x, y, 3, 16, 6) * 0.6;
    if (y < 3) return shade(oak, (y === 2 ? -2.4 : 0.8) + grain);
    if (x < 2 || x > 13) return shade(spruce, x % 2 === 0 ? 0.6 : -1);
    const steel = stamp(
      [[3, 5]],
      ["#++o..", "+oo-..", "......+o", "......+o-", "......+o", "......+o-", "......+"],
      x,
      y,
    );
    if (steel !== undefined) return shade(rgb(0xaeb2bc), steel * 1.4);
    const handle = stamp([[4, 5]], [".....+o", ".....o-", "+-", "+-", "+-", "+-", "o-"], x, y);
    return handle === undefined ? shade(spruce, (y % 4 === 2 ? -5 : -3) + grain) : shade(oak, handle);
  },
  "workbench-top": (x, y) => {
    if (inset(x, y) < 2) return shade(spruce, inset(x, y) === 0 ? bevel(x, y) - 0.5 : 0.6);
    return shade(oak, ((((x + 1) >> 2) + ((y + 1) >> 3)) % 2) - 0.3 + mottle(x, y, 16, 3, 2) * 0.5);
  },
  chest: (x, y) => {
    if (x === 3 || x === 12) return shade(iron, y % 4 === 0 ? 3 : 0.5);
    if (y === 6) return shade(spruce, -6);
    const edge = x < 2 || x > 13 || y === 2 || y === 15;
    return shade(
      rgb(0xb07f42),
      (edge ? -2.6 : y === 7 ? 1 : y === 11 ? -1.4 : 0) + mottle(x, y, 3, 16, 9) * 0.6,
    );
  },
  barrel: (x, y) => {
    if (y === 3 || y === 12) return hoop(x, y);
    const stave = [1, 0.3, 0, -2.6][x % 4] ?? 0;
    return shade(
      spruce,
      stave + 1 - Math.abs(y - 7.5) * 0.2 - Number(y === 4 || y === 13) + mottle(x, y, 16, 3, 7) * 0.4,
    );
  },
  "barrel-end": (x, y) => {
    if (inset(x, y) === 0) return shade(spruce, (x + y) % 4 === 0 ? -2 : 0.6);
    if (inset(x, y) === 1 || Math.hypot(x - 7.5, y - 9.5) < 1) return shade(spruce, -4.5);
    return shade(spruce, (y % 4 === 3 ? -2 : 0.4) + mottle(x, y, 3, 16, 7) * 0.6);
  },
  hay: (x, y) =>
    y === 3 || y === 12
      ? shade(twine, x % 2)
      : shade(straw, mottle(x, y, 16, 3, 5) * 1.3 - Number(y === 4 || y === 13) * 1.5),
  "hay-end": (x, y) => shade(straw, mottle(x, y, 16, 16, 8) * 1.6 - (inset(x, y) === 0 ? 1.6 : 0.4)),
  furnace: (x, y) => {
    const arch = Math.hypot(x - 7.5, Math.min(0, y - 10));
    if (y > 13 || arch > 5.6) return stoneBricks(x, y);
    if (arch > 4.6) return wrought(x, y);
    return rgb([0xffc53d, 0xf57a26, 0xa3382b][13 - y + Number(noise(x, 0, 2) > 0.5)] ?? 0x1f1b22);
  },
  lantern: (x, y) =>
    x === 5 || x === 10
      ? shade(iron, 1)
      : mix(rgb(0xffc04a), rgb(0xfff6bd), (x === 7 || x === 8 ? 0.8 : 0.2) + mottle(x, y, 8, 5, 2) * 0.2),
  "iron-wrought": wrought,
  "iron-chain": (_, y) => shade(iron, [3, 1, -2, -4][y % 4] ?? 0),
  "iron-bars": (x, y) => {
    if (y === 0 || y === 15) return shade(rgb(0x85858f), y === 0 ? 1 : -2);
    return x % 4 === 3 || x % 4 === 0 ? shade(rgb(0x85858f), x % 4 === 3 ? 1 : -2.5) : clear;
  },
};
