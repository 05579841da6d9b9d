import type { Frame } from "../client";
import type { Painter } from "./painter";

/** A supply crate on its way down. Once it has landed it is loot. */
export function drawAirdrops(painter: Painter, { airdrops }: Frame): void {
  const { ctx } = painter;
  for (const { x, y, height } of airdrops.filter((drop) => drop.height > 0)) {
    painter.shadow(x, y, 80, 0);
    Object.assign(ctx, { strokeStyle: "#ff5a3ccc", lineWidth: 8 });
    ctx.beginPath();
    ctx.arc(x, y, 90, 0, 2 * Math.PI);
    ctx.stroke();
    painter.sprite("parachute", x + 40 * height * Math.sin(14 * height), y - 320 * height, {
      scale: 0.7 + 0.9 * height,
      rotation: 2 * height,
      alpha: Math.min(0.92, 8 * (1 - height)),
    });
  }
}
