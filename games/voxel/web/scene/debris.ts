import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import { EffectKind } from "#generated/voxel_generated";
import { Particles } from "#web/engine/particles";
import type { Frame } from "../client";
import { shadedBox } from "./solids";

const capacity = 240;
const chipsPerBlock = 20;
const gravity = 18;

/** The chips that fly from a broken block, as instances of one cube, placed relative to the eye. */
export class Debris {
  readonly layer = new InstancedMesh(
    shadedBox(1, 1, 1),
    new MeshBasicMaterial({ vertexColors: true }),
    capacity,
  );
  private readonly chips = new Particles({ capacity });
  private readonly matrix = new Matrix4();
  private readonly offset = new Vector3();

  constructor(private readonly images: ImageData[]) {
    this.layer.frustumCulled = false;
    this.layer.setColorAt(0, new Color());
  }

  update({ effects, eye }: Frame, light: Color, seconds: number): void {
    for (const { kind, at, texture } of effects)
      if (kind === EffectKind.Broke) for (let i = 0; i < chipsPerBlock; ++i) this.addChip(at, texture);

    const { layer } = this;
    layer.position.copy(eye);
    layer.material.color.copy(light);
    layer.count = 0;
    this.chips.advance(seconds);
    this.chips.draw();
    layer.visible = layer.count > 0;
    layer.instanceMatrix.needsUpdate = true;
    if (layer.instanceColor) layer.instanceColor.needsUpdate = true;
  }

  private addChip(centre: Frame["eye"], texture: number): void {
    const { layer, matrix, offset } = this;
    const pixels = this.images[texture]?.data ?? [];
    const pixel = 4 * Math.floor((Math.random() * pixels.length) / 4);
    const colour = new Color().fromArray(pixels, pixel).multiplyScalar(1 / 255);
    const outward = new Vector3().random().subScalar(0.5);
    const life = 0.35 + 0.35 * Math.random();
    this.chips.add({
      life,
      draw: (_, { age }) => {
        offset
          .copy(centre)
          .sub(layer.position)
          .addScaledVector(outward, 0.8 + 4.5 * age);
        offset.y += (2.8 - (gravity * age) / 2) * age;
        const size = Math.min(0.14, 0.5 * (life - age));
        layer.setMatrixAt(layer.count, matrix.makeScale(size, size, size).setPosition(offset));
        layer.setColorAt(layer.count++, colour);
      },
    });
  }
}
