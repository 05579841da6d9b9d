import type { Vector } from "#web/base/vector";
import type { Frame } from "../client";
import { outward, StripMesh } from "./strip-mesh";

const maxCorners = 700;
const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * Splits each edge that subtends more than a right angle, at its point nearest to the eye. Otherwise the far side of a
 * long wall's shadow would cross the screen.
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

/**
 * Draws the visibility polygon that the C++ computes, as two meshes. A fan from the eye masks whatever moves. A strip
 * from the polygon outward darkens what walls hide and what is outside the view box.
 */
export class Visibility {
  readonly mask = new StripMesh(maxCorners);
  readonly shadows = new StripMesh(maxCorners, 0x111a2b, 0.46);

  update({ eye, lit, view, hud }: Frame): void {
    // A replay shows what is in the shadows too.
    const whole = corners.map(([x = 0, y = 0]) => ({ x: eye.x + x * view.x, y: eye.y + y * view.x }));
    this.mask.span(hud.everybody.length > 0 ? whole : lit, () => eye);
    this.shadows.span(cutWideEdges(lit, eye), (point) => outward(eye, point, 1.5 * view.x));
  }
}
