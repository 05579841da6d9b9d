import type { Vector } from "#web/engine/input/device";
import type { Frame } from "../client";
import { Band, outward } from "./band";

const mostCorners = 700;
const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * Cuts each edge that spans more than a right angle at its point nearest to the eye. Beside a long wall, the far
 * side of a shadow in one piece would come back across the screen.
 */
function cutWideEdges(outline: Vector[], eye: Vector): Vector[] {
  return outline.flatMap((from, i) => {
    const to = outline[(i + 1) % outline.length] ?? from;
    if ((from.x - eye.x) * (to.x - eye.x) + (from.y - eye.y) * (to.y - eye.y) >= 0) return [from];
    const [x, y] = [to.x - from.x, to.y - from.y];
    const share = ((eye.x - from.x) * x + (eye.y - from.y) * y) / (x * x + y * y);
    return [from, { x: from.x + share * x, y: from.y + share * y }];
  });
}

/** Shows the rule of sight: what walls hide, and what is outside the view box, lies in shadow. */
export class Light {
  readonly mask = new Band(mostCorners);
  readonly shadows = new Band(mostCorners, 0x111a2b, 0.46);

  update({ eye, lit, view, hud }: Frame): void {
    // A replay shows what is in the shadows too.
    const whole = corners.map(([x = 0, y = 0]) => ({ x: eye.x + x * view.x, y: eye.y + y * view.x }));
    this.mask.span(hud.everybody.length > 0 ? whole : lit, () => eye);
    this.shadows.span(cutWideEdges(lit, eye), (point) => outward(eye, point, 1.5 * view.x));
  }
}
