import {
  BoxGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from "three";
import type { Frame } from "../client";

/** The outline's offset from the blocks, to avoid z-fighting. */
const gap = 0.004;

/** A box drawn round blocks. A `tint`ed one is filled, and its edges show through everything. */
export class Outline extends Group {
  constructor(colour: string, tint = 0) {
    super();
    const box = new BoxGeometry().translate(0.5, 0.5, 0.5);
    const see = { color: colour, transparent: true, depthWrite: false };
    this.add(
      new LineSegments(
        new EdgesGeometry(box),
        new LineBasicMaterial({ ...see, opacity: 0.75, depthTest: tint === 0 }),
      ),
    );
    if (tint > 0) this.add(new Mesh(box, new MeshBasicMaterial({ ...see, opacity: tint, side: DoubleSide })));
    this.renderOrder = 2;
  }

  show(span: Frame["target"]): void {
    this.visible = span !== null;
    if (!span) return;
    this.position.copy(span.min).subScalar(gap);
    this.scale
      .copy(span.max)
      .sub(span.min)
      .addScalar(2 * gap);
  }
}
