import { BoxGeometry, Color, Group, InstancedMesh, Matrix4, MeshBasicMaterial } from "three";
import type { RollbackPreview } from "../reports";

/** Size tells the two apart as well as colour does. */
const looks = {
  removed: { colour: new Color("#ff3b30"), size: 1.03 },
  restored: { colour: new Color("#5dffb0"), size: 0.55 },
};

/** The blocks that a rollback would change. */
export class RollbackMarks extends Group {
  private readonly box = new BoxGeometry();
  private readonly material = new MeshBasicMaterial({
    transparent: true,
    opacity: 0.4,
    depthWrite: false,
    depthTest: false,
  });
  private marks: InstancedMesh | undefined;
  private shown: RollbackPreview | undefined;

  show(preview: RollbackPreview | undefined): void {
    if (preview === this.shown) return;
    this.shown = preview;
    this.marks?.dispose();
    this.clear();
    const [first] = preview?.nearest ?? [];
    if (!preview || !first) return;
    // Places are from the first, since a float cannot hold one that is far out.
    this.position.copy(first).addScalar(0.5);
    this.marks = new InstancedMesh(this.box, this.material, preview.nearest.length);
    this.marks.renderOrder = 2;
    for (const [number, { x, y, z, isRemoved }] of preview.nearest.entries()) {
      const { colour, size } = isRemoved ? looks.removed : looks.restored;
      this.marks.setMatrixAt(
        number,
        new Matrix4().makeScale(size, size, size).setPosition(x - first.x, y - first.y, z - first.z),
      );
      this.marks.setColorAt(number, colour);
    }
    this.add(this.marks);
  }
}
