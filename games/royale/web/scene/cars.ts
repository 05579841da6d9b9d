import { Container } from "pixi.js";
import type { Frame, MatchInfo } from "../client";
import type { Art } from "./art";
import { ViewList } from "./view-list";

/** Half of its width in the art. */
const drawnRadius = 58;

export class Cars extends ViewList<Frame["cars"][number], Container> {
  constructor(art: Art, { carRadius }: MatchInfo) {
    super(
      ({ id }) => id,
      () => {
        const shadow = art.shadow(1.25 * drawnRadius, 0);
        shadow.scale.x *= 1.7;
        return new Container({ scale: carRadius / drawnRadius, children: [shadow, art.sprite("car")] });
      },
    );
  }

  update({ cars }: Frame): void {
    this.show(cars, (view, { x, y, heading }) => view.updateTransform({ x, y, rotation: heading }));
  }
}
