// How each `effect` of the content looks. Lengths are in cells, and `share` runs from 0 to 1.

import { noise } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { pixel } from "./marks";
import type { Brush } from "./pictures";

export interface Sparks {
  colours: string[];
  /** How far they rise. */
  lift: number;
}

/** The brush is at the centre of the cell that is hit, and `from` is the way back to the caster. */
type Stroke = (brush: Brush, share: number, from: Vector, colours: string[]) => void;

export interface Magic extends Sparks {
  /** Once, at the target. */
  cast?: Stroke;
  seconds: number;
  /** How long the target waits to be hit. */
  flight: number;
  /** In each cell that is hit. */
  hit?: Stroke;
}

function disc(brush: Brush, x: number, y: number, radius: number, colour = ""): void {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  brush.fill();
}

function ring(brush: Brush, { x, y }: Vector, radius: number, colour = ""): void {
  Object.assign(brush, { strokeStyle: colour, lineWidth: 2.5 * pixel });
  brush.beginPath();
  brush.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  brush.stroke();
}

function spike(brush: Brush, x: number, width: number, height: number, colour = ""): void {
  brush.fillStyle = colour;
  brush.fill(new Path2D(`M${x - width / 2} .42l${width / 2} ${-height}l${width / 2} ${height}z`));
}

const here: Vector = { x: 0, y: 0 };

function comet(brush: Brush, share: number, from: Vector, colours: string[], size: number): void {
  for (let tail = 6; tail >= 0; --tail) {
    const left = Math.min(1, 1 - share + 0.05 * tail);
    disc(brush, from.x * left, from.y * left, size * (1 - tail / 8), colours[tail % colours.length]);
  }
  disc(brush, from.x * (1 - share), from.y * (1 - share), size / 2, "#fff");
}

const missile: Stroke = (brush, share, from, colours) => {
  brush.globalAlpha = 1;
  comet(brush, share, from, colours, 0.24);
};

const flames: Stroke = (brush, share, _, colours) => {
  [-0.26, 0.26, 0].forEach((x, i) => {
    const height = Math.sin(Math.PI * share ** 0.6) * (0.6 + 0.2 * i + 0.1 * Math.sin(30 * share + 2 * i));
    spike(brush, x, 0.5, height, colours[0]);
    spike(brush, x, 0.26, 0.6 * height, colours[1]);
  });
};

const meteor: Stroke = (brush, share, _, colours) => {
  if (share < 0.4) comet(brush, share / 0.4, { x: 3, y: -6 }, colours, 0.6);
  else ring(brush, here, 3.4 * (share - 0.3), colours[1]);
};

const nova: Stroke = (brush, share, _, colours) => {
  for (const [i, colour] of colours.entries()) ring(brush, here, 2.6 * Math.sqrt(share) - 0.2 * i, colour);
};

const shards: Stroke = (brush, share, _, colours) => {
  [-0.24, 0.24, 0].forEach((x, i) => {
    spike(brush, x, 0.3, Math.min(1, 5 * share) * (0.45 + 0.18 * i), colours[2 - i]);
  });
};

const fork: Stroke = (brush, share, from, colours) => {
  brush.rotate(Math.atan2(from.y, from.x));
  const jolt = (i: number): number => 0.6 * noise(from.x + from.y, i, Math.floor(8 * share)) - 0.3;
  const bolt = new Path2D(`M.5 0L.25 ${jolt(0)}L0 ${jolt(1)}L-.25 ${jolt(2)}L-.5 0`);
  for (const [i, width] of [
    [2, 4],
    [1, 1.5],
  ] as const) {
    Object.assign(brush, {
      strokeStyle: colours[i],
      lineWidth: width * pixel,
      lineCap: "round",
      lineJoin: "round",
    });
    brush.stroke(bolt);
  }
};

const cloud: Stroke = (brush, share, from, colours) => {
  brush.globalAlpha *= 0.6;
  for (let puff = 0; puff < 5; ++puff) {
    const angle = 1.26 * puff + from.x + share;
    const radius = 0.3 * Math.min(1, 4 * share);
    disc(
      brush,
      0.26 * Math.cos(angle),
      0.26 * Math.sin(angle) - 0.25 * share,
      radius,
      colours[puff % colours.length],
    );
  }
};

const drain: Stroke = (brush, share, from, colours) => {
  for (let mote = 0; mote < 9; ++mote) {
    const gone = 1.8 * share - 0.1 * mote;
    const sway = 0.3 * Math.sin(Math.PI * gone) * Math.sin(2.4 * mote);
    if (gone > 0 && gone < 1)
      disc(brush, from.x * gone + sway, from.y * gone + sway, 0.12, colours[mote % colours.length]);
  }
};

const warp: Stroke = (brush, share, from, colours) => {
  for (const [i, colour] of colours.entries()) {
    ring(brush, from, (0.8 - 0.2 * i) * (1 - share), colour);
    ring(brush, here, (1.1 - 0.25 * i) * Math.sqrt(share), colour);
  }
};

const beam: Stroke = (brush, share, _, colours) => {
  brush.globalAlpha *= 0.45;
  for (const i of [0, 1]) {
    const width = Math.sin(Math.PI * share ** 0.5) * (1 - 0.5 * i);
    brush.fillStyle = colours[i] ?? "";
    brush.fillRect(-width / 2, -2.5, width, 3);
  }
};

const gust: Stroke = (brush, share, from, colours) => {
  brush.rotate(Math.atan2(-from.y, -from.x));
  Object.assign(brush, { strokeStyle: colours[0], lineWidth: 1.5 * pixel, lineCap: "round" });
  brush.stroke(new Path2D(`M${1.4 * share - 0.9} -.15h.7a.13 .13 0 1 0-.13-.13M${1.1 * share - 0.8} .2h.6`));
};

const embers = { colours: ["#ff8a2e", "#ffd84a", "#e0403a"], lift: 0.9 };
const gloom = { colours: ["#a866e0", "#ff8fb0", "#5c3a94"], lift: 0.3 };

export const fire: Magic = { ...embers, cast: missile, seconds: 0.16, flight: 0.14, hit: flames };
export const magics: Record<string, Magic> = {
  fire,
  meteor: { ...embers, cast: meteor, seconds: 0.6, flight: 0.24, hit: flames },
  frost: {
    colours: ["#8fe8f5", "#fff", "#4a8cf0"],
    lift: -0.2,
    cast: nova,
    seconds: 0.4,
    flight: 0,
    hit: shards,
  },
  spark: { colours: ["#fff7a8", "#fff", "#ffd84a"], lift: 0, seconds: 0, flight: 0, hit: fork },
  venom: {
    colours: ["#7ccf4a", "#c8f078", "#3c8a3e"],
    lift: 0.5,
    cast: missile,
    seconds: 0.16,
    flight: 0.14,
    hit: cloud,
  },
  shadow: { ...gloom, cast: drain, seconds: 0.6, flight: 0 },
  warp: { ...gloom, cast: warp, seconds: 0.45, flight: 0 },
  holy: { colours: ["#c8f078", "#fff", "#ffd84a"], lift: 1.2, cast: beam, seconds: 0.7, flight: 0 },
  wind: { colours: ["#dff6ff", "#fff", "#b4bccc"], lift: 0.1, seconds: 0, flight: 0, hit: gust },
};
