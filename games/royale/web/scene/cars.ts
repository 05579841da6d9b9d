import { Container } from "pixi.js";
import type { MatchInfo } from "../client";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

/** Half of its width in the art. */
const drawnRadius = 58;

export const cars = (art: Art, { carRadius }: MatchInfo): Part =>
  viewList({
    select: (frame) => frame.cars,
    make() {
      const shadow = art.shadow(1.25 * drawnRadius, 0);
      shadow.scale.x *= 1.7;
      return new Container({ scale: carRadius / drawnRadius, children: [shadow, art.sprite("car")] });
    },
    update: (view, { x, y, heading }) => view.updateTransform({ x, y, rotation: heading }),
  });
