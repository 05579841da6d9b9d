import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Frame } from "../core";
import { EffectKind } from "../wire";
import { shadedBox } from "./solids";

const mostBits = 240;
const bitsPerBlock = 20;
const fall = 18;

interface Bit {
  at: Vector3;
  velocity: Vector3;
  colour: Color;
  life: number;
}

/** What flies from a broken block. */
export class Debris {
  readonly layer = new InstancedMesh(
    shadedBox(1, 1, 1),
    new MeshBasicMaterial({ vertexColors: true }),
    mostBits,
  );
  private bits: Bit[] = [];

  constructor(private readonly images: ImageData[]) {
    this.layer.frustumCulled = false;
    this.layer.setColorAt(0, new Color());
  }

  update({ effects, eye }: Frame, light: Color, seconds: number): void {
    for (const { kind, at, texture } of effects)
      if (kind === EffectKind.Broke) this.burst(new Vector3().copy(at), texture);
    this.bits = this.bits.filter(({ life }) => life > seconds).slice(-mostBits);

    const { layer } = this;
    const matrix = new Matrix4();
    layer.position.copy(eye);
    layer.count = this.bits.length;
    layer.visible = layer.count > 0;
    layer.material.color.copy(light);
    this.bits.forEach((bit, i) => {
      bit.life -= seconds;
      bit.velocity.y -= fall * seconds;
      bit.at.addScaledVector(bit.velocity, seconds);
      const size = Math.min(0.14, 0.5 * bit.life);
      layer.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(bit.at.clone().sub(eye)));
      layer.setColorAt(i, bit.colour);
    });
    layer.instanceMatrix.needsUpdate = true;
    if (layer.instanceColor) layer.instanceColor.needsUpdate = true;
  }

  private burst(centre: Vector3, texture: number): void {
    const pixels = this.images[texture]?.data ?? new Uint8ClampedArray();
    for (let i = 0; i < bitsPerBlock; ++i) {
      const out = new Vector3().random().subScalar(0.5);
      const pixel = 4 * Math.floor((Math.random() * pixels.length) / 4);
      this.bits.push({
        at: centre.clone().addScaledVector(out, 0.8),
        velocity: out.multiplyScalar(4.5).add({ x: 0, y: 2.8, z: 0 }),
        colour: new Color().fromArray(pixels, pixel).multiplyScalar(1 / 255),
        life: 0.35 + 0.35 * Math.random(),
      });
    }
  }
}
