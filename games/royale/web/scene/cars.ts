import { CarState } from "#generated/royale_generated";
import type { Frame, MatchInfo } from "../client";
import type { Painter } from "./painter";

/** Half of its width in the art. */
const drawnRadius = 58;

export function drawCars(painter: Painter, { cars }: Frame, { carRadius }: MatchInfo): void {
  const shadow = { width: 4.7 * carRadius, height: 2.75 * carRadius };
  for (const { x, y, heading, state } of cars) {
    painter.sprite("shadow", x, y, { ...shadow, rotation: heading });
    painter.sprite(state === CarState.Wrecked ? "car-wreck" : "car", x, y, {
      scale: carRadius / drawnRadius,
      rotation: heading,
    });
    if (state !== CarState.Smoking) continue;
    for (const phase of [0, 0.5]) {
      const age = (performance.now() / 900 + phase) % 1;
      const bonnet = {
        x: x + 1.2 * carRadius * Math.cos(heading),
        y: y + 1.2 * carRadius * Math.sin(heading),
      };
      painter.sprite("puff", bonnet.x + 30 * age, bonnet.y - 70 * age, {
        scale: 2 + 2 * age,
        tint: "#4a4540",
        alpha: 1 - age,
      });
    }
  }
}
