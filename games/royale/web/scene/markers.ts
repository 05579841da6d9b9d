// Overlays on the world: teammates' names, pings, emotes and the aim line.

import { Life } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import type { Camera } from "#web/engine/camera";
import { type Context2D, drawText, ease, font } from "#web/engine/drawing";
import { device } from "#web/engine/input/device";
import type { Figure, Frame, MatchInfo } from "../client";
import { outline } from "./art";
import type { Painter } from "./painter";
import { Tracker } from "./tracker";

/** In CSS px: a marker's distance from the screen's edges. One below the screen stays above the inventory. */
const margin = { side: 56, end: 44, pack: 140 };
const nameSize = 14;
const lineHeight = 17;

const colourOf = (place: number): string => palette.value.players[place] ?? "#fff";

/** Where a marker goes on the screen: at its place, or else at the nearest edge. */
function pinToScreen(camera: Camera, place: Vector): Vector {
  const { x, y } = camera.toScreen(place);
  return {
    x: clamp(x, margin.side, innerWidth - margin.side),
    y: clamp(y, margin.end, innerHeight - (y > innerHeight ? margin.pack : margin.end)),
  };
}

export class Markers {
  private readonly emotes = new Tracker((_: Figure) => ({ scale: 0 }));

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  draw(frame: Frame, seconds: number): void {
    this.drawAimLine(frame);
    this.painter.onScreen((ctx) => {
      if (frame.hud.killer !== null) return;
      this.drawPings(ctx, frame);
      if (frame.hud.everybody.length === 0) this.drawMateNames(ctx, frame);
    });
    for (const [{ x, y, emote }, look] of this.emotes.follow(frame.figures.filter((one) => one.emote > 0))) {
      look.scale = ease(look.scale, 1.15, seconds, 0.06);
      this.painter.sprite(`emote-${emote}`, x, y - 3 * this.matchInfo.bodyRadius, look);
    }
  }

  /** A stick has no pointer to show where it aims. */
  private drawAimLine({ figures, hud }: Frame): void {
    const own = figures.find((figure) => figure.own);
    const holdsGun =
      own !== undefined && !own.knocked && (this.matchInfo.weapons[own.weapon]?.magazine ?? 0) > 0;
    if (!holdsGun || device.peek() === "keyboard" || hud.watching) return;
    const { ctx } = this.painter;
    for (let away = 110; away < 460; away += 38) {
      ctx.fillStyle = `rgb(255 255 255 / ${0.85 - away / 700})`;
      ctx.beginPath();
      ctx.arc(own.x + away * Math.cos(own.aim), own.y + away * Math.sin(own.aim), 4.5, 0, 2 * Math.PI);
      ctx.fill();
    }
  }

  private drawPings(ctx: Context2D, { hud }: Frame): void {
    const bounce = 8 * Math.abs(Math.sin(performance.now() / 200));
    for (const [place, { ping }] of hud.mates.entries()) {
      if (!ping) continue;
      const { x, y } = pinToScreen(this.painter.camera, { x: ping.x, y: ping.y - bounce });
      const pin = new Path2D(`M${x} ${y}c-32-39 32-39 0 0z`);
      Object.assign(ctx, {
        fillStyle: colourOf(place),
        strokeStyle: outline,
        lineWidth: 2.5,
        lineJoin: "round",
      });
      ctx.fill(pin);
      ctx.stroke(pin);
      ctx.fillStyle = outline;
      ctx.beginPath();
      ctx.arc(x, y - 19, 3.5, 0, 2 * Math.PI);
      ctx.fill();
    }
  }

  /** Each moves down until it overlaps none of those before it. */
  private drawMateNames(ctx: Context2D, { hud, figures }: Frame): void {
    const placed: (Vector & { width: number })[] = [];
    for (const [place, { name, own, life, at }] of hud.mates.entries()) {
      if (own || life === Life.Dead) continue;
      const { x, y } = figures.find((figure) => figure.mate === place) ?? at;
      ctx.font = `900 ${nameSize}px ${font}`;
      const width = ctx.measureText(name).width + nameSize / 4;
      const label = {
        ...pinToScreen(this.painter.camera, { x, y: y + 2.1 * this.matchInfo.bodyRadius }),
        width,
      };
      for (const other of placed.sort((a, b) => a.y - b.y)) {
        const isBeside = Math.abs(other.x - label.x) >= (other.width + width) / 2;
        if (!isBeside && Math.abs(other.y - label.y) < lineHeight) label.y = other.y + lineHeight;
      }
      placed.push(label);
      drawText(ctx, name, label.x, label.y, { size: nameSize, colour: colourOf(place), outline });
    }
  }
}
