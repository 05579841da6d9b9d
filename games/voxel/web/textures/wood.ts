import { noise } from "#web/engine/drawing";
import { type Color, clear, mix, rgb, shade } from "./color";
import {
  bevel,
  family,
  inset,
  mottle,
  type Painter,
  type Painters,
  scatter,
  stamp,
  textureSize,
  wrap,
} from "./pattern";

interface Wood {
  bark: Color;
  timber: Color;
  /** Whether a door's window has glass here, counted from the middle of the window. */
  pane: (x: number, y: number) => boolean;
  salt: number;
}

const quartered = (x: number, y: number) => x > 1 && x < 5 && y > 1 && y < 5;
const round = (x: number, y: number) => Math.hypot(x, y) < 4;
const diamond = (x: number, y: number) => x + y < 5;
const slatted = (x: number, y: number) => y < 5 && (x < 1 || (x > 2 && x < 4));

const woods: Record<string, Wood> = {
  acacia: { bark: rgb(0x7c6e64), timber: rgb(0xc4733f), pane: slatted, salt: 1 },
  birch: { bark: rgb(0xe6dfd0), timber: rgb(0xdfc793), pane: round, salt: 2 },
  dark_oak: { bark: rgb(0x523c2f), timber: rgb(0x654630), pane: quartered, salt: 3 },
  jungle: { bark: rgb(0x71603a), timber: rgb(0xb98160), pane: diamond, salt: 4 },
  mangrove: { bark: rgb(0x67453b), timber: rgb(0x96483e), pane: round, salt: 5 },
  oak: { bark: rgb(0x7a5637), timber: rgb(0xc0945a), pane: quartered, salt: 6 },
  spruce: { bark: rgb(0x59402f), timber: rgb(0x8a623d), pane: diamond, salt: 7 },
  cherry: { bark: rgb(0x4a2f3b), timber: rgb(0xe2b0a8), pane: round, salt: 8 },
  crimson: { bark: rgb(0x6e2733), timber: rgb(0x7d3c55), pane: slatted, salt: 9 },
  warped: { bark: rgb(0x3f3a5c), timber: rgb(0x3a817b), pane: diamond, salt: 10 },
};

const doors = { ...woods, iron: { bark: clear, timber: rgb(0xc3c6cd), pane: quartered, salt: 11 } };

function bark({ bark, salt }: Wood): Painter {
  const ridges = [1.2, 0.3, 0, -2.4, 1, 0.2, -0.2, -0.6, -2.6, 1.2, 0, -2, 1, 0.4, -0.4, -2.4];
  const knots = scatter(4, salt);
  return (x, y) => {
    const ridge = ridges[wrap(x + salt * 3 + mottle(x, y, 3, 3, salt))] ?? 0;
    return shade(bark, ridge + mottle(x, y, 16, 4, salt) * 0.5 + (stamp(knots, ["--", "+"], x, y) ?? 0));
  };
}

const scars = scatter(5, 12);
const nicks = scatter(5, 40);

const birchBark: Painter = (x, y) => {
  const scar = stamp(scars, ["o-==-o", "..oo"], x, y);
  if (scar !== undefined) return mix(rgb(0xa2968a), rgb(0x4b4348), -scar / 2);
  return shade(rgb(0xe6dfd0), stamp(nicks, ["--"], x, y) ?? mottle(x, y, 8, 3, 2) * 0.45);
};

function logEnd({ bark, timber, salt }: Wood): Painter {
  return (x, y) => {
    if (inset(x, y) === 0) return shade(bark, mottle(x, y, 8, 8, salt));
    const radius = (Math.abs(x - 7.5) ** 2.8 + Math.abs(y - 7.5) ** 2.8) ** (1 / 2.8);
    if (radius > 7.6) return shade(bark, -1);
    const ring = [-2, 0.3, 0.3, -1.3, 0.7, -1, 1, 0.6][Math.floor(radius)] ?? 0;
    return shade(timber, ring + mottle(x, y, 5, 5, salt) * 0.3);
  };
}

function planks({ timber, salt }: Wood): Painter {
  return (x, y) => {
    const board = Math.floor(y / 4);
    const along = wrap(x - ([3, 11, 6, 14][board] ?? 0));
    const grain = mottle(x, y, 3, 16, salt) * 0.7;
    if (y % 4 === 3) return shade(timber, -2.6 + grain);
    if (along === 0) return shade(timber, -2);
    return shade(timber, grain + (y % 4 === 0 || along === 1 ? 0.6 : 0) + noise(board, 0, salt) - 0.5);
  };
}

function stripped({ timber, salt }: Wood): Painter {
  const knots = scatter(2, salt + 20);
  return (x, y) => {
    const knot = stamp(knots, [".-", "-+-", "-o-", ".-"], x, y);
    return shade(timber, (knot ?? mottle(x, y, 16, 2, salt)) * 0.65 + mottle(x, y, 4, 2, salt) * 0.25 - 0.3);
  };
}

function trapdoor({ timber, pane, salt }: Wood): Painter {
  // Dark woods are boarded over, since builders use them as shutters and panels.
  const isOpen = (x: number, y: number) =>
    timber[0] > 140 && inset(x, y) > 2 && pane(Math.abs(x - 7.5), Math.abs(y - 7.5));
  return (x, y) => {
    if (isOpen(x, y)) return clear;
    const grain = mottle(x, y, 16, 3, salt) * 0.45;
    if (inset(x, y) === 0) return shade(timber, -2 + grain);
    if ((x === 1 || x === 14) && (y === 1 || y === 14)) return rgb(0x4b4854);
    if (inset(x, y) === 1) return shade(timber, 0.6 + bevel(x, y) * 0.5);
    return shade(timber, (inset(x, y) === 2 ? -1.6 : x % 3 === 0 ? -1.8 : -0.3) + grain);
  };
}

/** A whole door, two tiles tall. */
function door({ timber, pane, salt }: Wood): Painter {
  const glazed = (x: number, y: number) => pane(Math.abs(x - 7.5), Math.abs(y - 7.5));
  return (x, y) => {
    if (glazed(x, y)) return clear;
    const knob = stamp([[12, 0]], ["#+", "o="], x, y - textureSize);
    if (knob !== undefined && y >= textureSize) return shade(rgb(0xe3ae45), knob * 2);
    if (x < 3 && [2, 3, 27, 28].includes(y)) return shade(rgb(0x4b4854), y === 2 || y === 27 ? 2 : -1);
    const grain = mottle(x, y, 16, 3, salt) * 0.45;
    if (x === 0 || x === 15 || y === 0 || y === 31) return shade(timber, -2.4 + grain);
    if (glazed(x, y + 1) || glazed(x + 1, y)) return shade(timber, -2);
    if (glazed(x, y - 1) || glazed(x - 1, y)) return shade(timber, 1.6);
    if (x > 2 && x < 13 && y > 18 && y < 29) {
      return shade(timber, y === 19 || x % 3 === 0 ? -2.6 : -0.7 + grain);
    }
    if (y === 14 || y === 29) return shade(timber, y === 14 ? -1.5 : 1.3);
    return shade(timber, 0.3 + grain + (x === 1 || x === 14 ? bevel(x, 7.5) * 0.7 : 0));
  };
}

export const wood: Painters = {
  ...family("log-*", woods, bark),
  "log-birch": birchBark,
  ...family("log-*-end", woods, logEnd),
  ...family("plank-*", woods, planks),
  ...family("door-*-upper", doors, door),
  ...family("door-*-lower", doors, (kind) => (x, y) => door(kind)(x, y + textureSize)),
  ...family("stripped-*", woods, stripped),
  ...family("trapdoor-*", doors, trapdoor),
  "torch-stick": (x, y) => shade(rgb(0x9a6c40), mottle(x, y, 8, 2, 3)),
};
