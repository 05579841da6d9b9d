// The look of each spell `effect` in the content. Lengths are in cells, and `progress` runs from 0 to 1.

import type { Vector } from "#web/base/vector";
import { noise } from "#web/engine/drawing";
import { pixel } from "./marks";
import type { Context2D } from "./pictures";

export interface Sparks {
  colours: string[];
  /** How far they rise. */
  lift: number;
}

/** The origin is the centre of the cell that is hit, and `from` is the caster's offset from it. */
type DrawSpell = (ctx: Context2D, progress: number, from: Vector, colours: string[]) => void;

export interface SpellEffect extends Sparks {
  /** Once, at the target. */
  cast?: DrawSpell;
  seconds: number;
  /** The seconds until the target is hit. */
  flight: number;
  /** In each cell that is hit. */
  hit?: DrawSpell;
}

function disc(ctx: Context2D, x: number, y: number, radius: number, colour = ""): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  ctx.fill();
}

function ring(ctx: Context2D, { x, y }: Vector, radius: number, colour = ""): void {
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2.5 * pixel });
  ctx.beginPath();
  ctx.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  ctx.stroke();
}

function spike(ctx: Context2D, x: number, width: number, height: number, colour = ""): void {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(`M${x - width / 2} .42l${width / 2} ${-height}l${width / 2} ${height}z`));
}

const here: Vector = { x: 0, y: 0 };

function comet(ctx: Context2D, progress: number, from: Vector, colours: string[], size: number): void {
  for (let tail = 6; tail >= 0; --tail) {
    const left = Math.min(1, 1 - progress + 0.05 * tail);
    disc(ctx, from.x * left, from.y * left, size * (1 - tail / 8), colours[tail % colours.length]);
  }
  disc(ctx, from.x * (1 - progress), from.y * (1 - progress), size / 2, "#fff");
}

const missile: DrawSpell = (ctx, progress, from, colours) => {
  ctx.globalAlpha = 1;
  comet(ctx, progress, from, colours, 0.24);
};

const flames: DrawSpell = (ctx, progress, _, colours) => {
  [-0.26, 0.26, 0].forEach((x, i) => {
    const height =
      Math.sin(Math.PI * progress ** 0.6) * (0.6 + 0.2 * i + 0.1 * Math.sin(30 * progress + 2 * i));
    spike(ctx, x, 0.5, height, colours[0]);
    spike(ctx, x, 0.26, 0.6 * height, colours[1]);
  });
};

const meteor: DrawSpell = (ctx, progress, _, colours) => {
  if (progress < 0.4) comet(ctx, progress / 0.4, { x: 3, y: -6 }, colours, 0.6);
  else ring(ctx, here, 3.4 * (progress - 0.3), colours[1]);
};

const nova: DrawSpell = (ctx, progress, _, colours) => {
  for (const [i, colour] of colours.entries()) ring(ctx, here, 2.6 * Math.sqrt(progress) - 0.2 * i, colour);
};

const shards: DrawSpell = (ctx, progress, _, colours) => {
  [-0.24, 0.24, 0].forEach((x, i) => {
    spike(ctx, x, 0.3, Math.min(1, 5 * progress) * (0.45 + 0.18 * i), colours[2 - i]);
  });
};

const fork: DrawSpell = (ctx, progress, from, colours) => {
  ctx.rotate(Math.atan2(from.y, from.x));
  const jolt = (i: number): number => 0.6 * noise(from.x + from.y, i, Math.floor(8 * progress)) - 0.3;
  const bolt = new Path2D(`M.5 0L.25 ${jolt(0)}L0 ${jolt(1)}L-.25 ${jolt(2)}L-.5 0`);
  for (const [i, width] of [
    [2, 4],
    [1, 1.5],
  ] as const) {
    Object.assign(ctx, {
      strokeStyle: colours[i],
      lineWidth: width * pixel,
      lineCap: "round",
      lineJoin: "round",
    });
    ctx.stroke(bolt);
  }
};

const cloud: DrawSpell = (ctx, progress, from, colours) => {
  ctx.globalAlpha *= 0.6;
  for (let puff = 0; puff < 5; ++puff) {
    const angle = 1.26 * puff + from.x + progress;
    const radius = 0.3 * Math.min(1, 4 * progress);
    disc(
      ctx,
      0.26 * Math.cos(angle),
      0.26 * Math.sin(angle) - 0.25 * progress,
      radius,
      colours[puff % colours.length],
    );
  }
};

const drain: DrawSpell = (ctx, progress, from, colours) => {
  for (let spark = 0; spark < 9; ++spark) {
    const gone = 1.8 * progress - 0.1 * spark;
    const sway = 0.3 * Math.sin(Math.PI * gone) * Math.sin(2.4 * spark);
    if (gone > 0 && gone < 1)
      disc(ctx, from.x * gone + sway, from.y * gone + sway, 0.12, colours[spark % colours.length]);
  }
};

const warp: DrawSpell = (ctx, progress, from, colours) => {
  for (const [i, colour] of colours.entries()) {
    ring(ctx, from, (0.8 - 0.2 * i) * (1 - progress), colour);
    ring(ctx, here, (1.1 - 0.25 * i) * Math.sqrt(progress), colour);
  }
};

const beam: DrawSpell = (ctx, progress, _, colours) => {
  ctx.globalAlpha *= 0.45;
  for (const i of [0, 1]) {
    const width = Math.sin(Math.PI * progress ** 0.5) * (1 - 0.5 * i);
    ctx.fillStyle = colours[i] ?? "";
    ctx.fillRect(-width / 2, -2.5, width, 3);
  }
};

const gust: DrawSpell = (ctx, progress, from, colours) => {
  ctx.rotate(Math.atan2(-from.y, -from.x));
  Object.assign(ctx, { strokeStyle: colours[0], lineWidth: 1.5 * pixel, lineCap: "round" });
  ctx.stroke(
    new Path2D(`M${1.4 * progress - 0.9} -.15h.7a.13 .13 0 1 0-.13-.13M${1.1 * progress - 0.8} .2h.6`),
  );
};

const embers = { colours: ["#ff8a2e", "#ffd84a", "#e0403a"], lift: 0.9 };
const ice = { colours: ["#8fe8f5", "#fff", "#4a8cf0"], lift: -0.2 };
const slime = { colours: ["#7ccf4a", "#c8f078", "#3c8a3e"], lift: 0.5 };
const gloom = { colours: ["#a866e0", "#ff8fb0", "#5c3a94"], lift: 0.3 };

export const fire: SpellEffect = { ...embers, cast: missile, seconds: 0.16, flight: 0.14, hit: flames };
export const spark: SpellEffect = {
  colours: ["#fff7a8", "#fff", "#ffd84a"],
  lift: 0,
  seconds: 0,
  flight: 0,
  hit: fork,
};
export const spellEffects: Record<string, SpellEffect> = {
  fire,
  meteor: { ...embers, cast: meteor, seconds: 0.6, flight: 0.24, hit: flames },
  frost: { ...ice, cast: nova, seconds: 0.4, flight: 0, hit: shards },
  spark,
  venom: { ...fire, ...slime, hit: cloud },
  shadow: { ...gloom, cast: drain, seconds: 0.6, flight: 0 },
  warp: { ...gloom, cast: warp, seconds: 0.45, flight: 0 },
  holy: { colours: ["#c8f078", "#fff", "#ffd84a"], lift: 1.2, cast: beam, seconds: 0.7, flight: 0 },
  wind: { colours: ["#dff6ff", "#fff", "#b4bccc"], lift: 0.1, seconds: 0, flight: 0, hit: gust },
};
