import type { Frame, MatchInfo } from "../client";
import type { Painter } from "./painter";

/** Half of its width in the art. */
const drawnRadius = 58;

export function drawCars(painter: Painter, { cars }: Frame, { carRadius }: MatchInfo): void {
  const shadow = { width: 4.7 * carRadius, height: 2.75 * carRadius };
  for (const { x, y, heading } of cars) {
    painter.sprite("shadow", x, y, { ...shadow, rotation: heading });
    painter.sprite("car", x, y, { scale: carRadius / drawnRadius, rotation: heading });
  }
}
