// The small signs that tell a figure's state. Each has a shape of its own, so that none relies on its colour.

import { type Context2D, gold, ink, makeStamp, outline, oval } from "./art";

/** `path` is SVG path data, as in `line`. */
function shape(ctx: Context2D, path: string, colour: string, edge = 1.6): void {
  const figure = new Path2D(path);
  Object.assign(ctx, { fillStyle: colour, strokeStyle: ink, lineWidth: edge });
  ctx.fill(figure);
  if (edge > 0) ctx.stroke(figure);
}

function line(ctx: Context2D, path: string, colour: string, width: number, edge = 1.4): void {
  const figure = new Path2D(path);
  Object.assign(ctx, { strokeStyle: ink, lineWidth: width + 2 * edge });
  if (edge > 0) ctx.stroke(figure);
  Object.assign(ctx, { strokeStyle: colour, lineWidth: width });
  ctx.stroke(figure);
}

export const shield = makeStamp(10, (ctx) => {
  shape(ctx, "M0-8 7-5.5Q7 5 0 8-7 5-7-5.5z", "#8fd8ff");
  shape(ctx, "M0-6v12Q-5 3-5-4z", "#e6f8ff", 0);
});

export const bubble = makeStamp(32, (ctx) => {
  oval(ctx, 0, 0, 30, 30, "rgb(150 220 255 / 20%)");
  outline(ctx, "rgb(225 247 255 / 90%)", 1.8);
  line(ctx, "M-22-10Q-18-20-8-23", "#fff", 3, 0);
});

export const brokenShield = makeStamp(11, (ctx) => {
  shape(ctx, "M-2-8-9-5.5Q-9 5-2 8L-4 3 0 0-4-3z", "#ff9d6b");
  shape(ctx, "M3-7 9-4.5Q9 6 2 9L1 4 5 1 1-2z", "#ff9d6b");
});

export const closedEye = makeStamp(12, (ctx) => {
  shape(ctx, "M-10 0Q0-11 10 0 0 11-10 0z", "#fff");
  oval(ctx, 0, 0, 3.2, 3.2, "#6b4a9c");
  line(ctx, "M-7 7 7-7", "#d9b3ff", 2);
});

export const swords = makeStamp(11, (ctx) => {
  line(ctx, "M-7 7 7-7M-7 2l5 5", "#e8edf3", 2);
  line(ctx, "M7 7-7-7M7 2 2 7", "#e8edf3", 2);
});

export const star = makeStamp(9, (ctx) =>
  shape(ctx, "M0-7.5 2.3-2.6 7.3-2.2 3.5 1.4 4.6 6.5 0 3.8-4.6 6.5-3.5 1.4-7.3-2.2-2.3-2.6z", "#ffe95e", 1.3),
);

export const flame = makeStamp(13, (ctx) => {
  shape(ctx, "M1-11Q2-5 6-1 10 9 0 10-10 9-6 0L-3 2Q-4-6 1-11z", "#ff6a2b", 1.3);
  shape(ctx, "M1-1Q7 8 0 8.5-5 7 1-1z", "#ffe066", 0);
});

/** They trail to the left. */
export const streaks = makeStamp(16, (ctx) => line(ctx, "M-6-9H12M-13 0H9M-4 9H12", "#fff3b0", 2.2, 0.9));

export const mound = makeStamp(26, (ctx) => {
  shape(ctx, "M-22 6Q-19-5-11-6-6-15 2-12 10-14 13-5 21-3 22 6 0 12-22 6z", "#8a5f3a", 2);
  shape(ctx, "M-12-3Q-6-12 1-9 7-11 9-5 0-7-12-3z", "#b58555", 0);
  for (const x of [-11, 2, 13]) oval(ctx, x, 3 - (x % 3), 2.4, 1.7, "#5c3d24");
});

export const boost = makeStamp(13, (ctx) => {
  oval(ctx, 0, 0, 10.5, 10.5, "#1f7f78");
  outline(ctx, ink, 1.8);
  line(ctx, "M-4.5-1 0-5.5 4.5-1M-4.5 5 0 .5 4.5 5", "#fff3b0", 2.4, 0);
});

export const silence = makeStamp(19, (ctx) => {
  oval(ctx, 0, 0, 16, 16, "#5a2f8f");
  outline(ctx, ink, 2);
  oval(ctx, 0, 0, 10, 10, "#5a2f8f");
  outline(ctx, "#f3e2ff", 3.2);
  line(ctx, "M-7 7 7-7", "#f3e2ff", 3.2, 0);
});

export const haze = makeStamp(44, (ctx) => {
  const glow = ctx.createRadialGradient(0, 0, 14, 0, 0, 44);
  glow.addColorStop(0, "rgb(70 30 120 / 62%)");
  glow.addColorStop(1, "rgb(70 30 120 / 0%)");
  ctx.fillStyle = glow;
  ctx.fillRect(-44, -44, 88, 88);
});

/** A hand that presses. */
export const press = makeStamp(18, (ctx) => {
  oval(ctx, 0, 0, 16, 16, gold);
  outline(ctx, ink, 2);
  shape(ctx, "M-4 2V-9Q-1.5-13 1-9V-3L8-1Q10 5 6 11H-3L-9 3Q-8-1-4 2z", "#fff");
});

export const ownHero = makeStamp(12, (ctx) => shape(ctx, "M-9-8 0-4 9-8 0 9z", gold, 2));

export const slash = makeStamp(18, (ctx) => shape(ctx, "M-11-15Q18-8 10 16 8-4-11-15z", "#fff", 1));

/** It points to the right. */
export const chevron = makeStamp(18, (ctx) => shape(ctx, "M-10-15H0L11 0 0 15H-10L1 0z", "#fff", 2.2));

/** Its tip is at the origin. */
export const drawPointer = (ctx: Context2D, colour: string): void =>
  shape(ctx, "M0 0 15 13 8.5 14 11.5 21 8 22.5 5 15.5 0 20z", colour, 2);
