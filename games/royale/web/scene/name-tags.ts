import { Life } from "#generated/royale_generated";
import { drawText } from "#web/engine/drawing";
import type { Frame, MatchInfo } from "../client";
import { outline } from "./art";
import type { Painter } from "./painter";

const barWidth = 80;

/** In a replay, the name and health of everybody on the screen. */
export function drawNameTags({ ctx, camera }: Painter, { hud }: Frame, { bodyRadius }: MatchInfo): void {
  const scale = Math.min(0.5 / camera.scale, 2.4);
  for (const { name, at, health, life } of hud.everybody) {
    if (life === Life.Dead || !camera.sees(at, 0)) continue;
    ctx.save();
    ctx.transform(scale, 0, 0, scale, at.x, at.y + 1.6 * bodyRadius);
    ctx.fillStyle = outline;
    ctx.fillRect(-barWidth / 2 - 2, 0, barWidth + 4, 11);
    ctx.fillStyle = "#8ef0a0";
    ctx.fillRect(-barWidth / 2, 2, barWidth * health, 7);
    drawText(ctx, name, 0, 30, { size: 26, colour: "#fff", outline });
    ctx.restore();
  }
}
