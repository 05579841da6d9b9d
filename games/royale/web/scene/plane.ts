import { reducedMotion } from "#web/base/preferences";
import { noise } from "#web/engine/drawing";
import type { Frame } from "../client";
import type { Painter } from "./painter";

const cloudCount = 7;

/** Seen from the ground, or from a glider. */
export function drawPlane(painter: Painter, { plane }: Frame): void {
  if (plane && painter.camera.sees(plane, 400))
    painter.sprite("plane", plane.x, plane.y, { rotation: plane.heading });
}

/** From aboard, the ground is too far below to draw. `time` is in seconds. */
export function drawSky(painter: Painter, { eye, view, plane }: Frame, time: number): void {
  const heading = plane?.heading ?? 0;
  painter.ctx.fillStyle = "#4a9fd0";
  painter.ctx.fill(painter.surroundings());
  for (let i = 0; i < cloudCount; ++i) {
    const along = (0.5 - ((noise(i, 0, 1) + (reducedMotion.value ? 0 : 0.2 * time)) % 1)) * 1.4 * view.x;
    const aside = (i / (cloudCount - 1) - 0.5) * view.x;
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    painter.sprite("disc", eye.x + along * cos - aside * sin, eye.y + along * sin + aside * cos, {
      width: 420,
      height: 150,
      rotation: heading,
      alpha: 0.4,
    });
  }
  painter.sprite("plane", eye.x, eye.y, { rotation: heading });
}
