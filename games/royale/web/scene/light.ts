import type { Frame } from "../core";
import { Band, outward } from "./band";

const mostCorners = 700;

/** Shows the rule of sight: what walls hide, and what is outside the view box, lies in shadow. */
export class Light {
  readonly mask = new Band(mostCorners);
  readonly shadows = new Band(mostCorners, 0x111a2b, 0.46);

  update({ eye, lit, view }: Frame): void {
    this.mask.span(lit, () => eye);
    this.shadows.span(lit, (point) => outward(eye, point, 1.5 * view.x));
  }
}
