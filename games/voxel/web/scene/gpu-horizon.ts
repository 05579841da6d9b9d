import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  Mesh,
  type RawShaderMaterial,
  RedFormat,
  Sphere,
  Vector2,
  Vector3,
} from "three";
import type { ColumnPlace, HorizonTile, HorizonView } from "#generated/voxel_generated";
import type { Place, Scenery } from "../client";
import type { Atmosphere } from "./atmosphere";
import type { Effects } from "./effects";
import { horizonFragment, horizonVertex } from "./horizon.glsl";
import { quadIndices } from "./solids";

/** The meshes of far land: its tiles, and the seam where they meet real blocks. */
export class GpuHorizon extends Group {
  private readonly tiles = new Map<number, Mesh>();
  private seam: Mesh | undefined;
  private readonly uniforms = { mask: { value: new DataTexture() }, eyeInMask: { value: new Vector2() } };
  private readonly maskCorner = new Vector2();
  private readonly materials: Record<"tile" | "seam", RawShaderMaterial>;
  private indices = quadIndices(0);

  constructor(
    private readonly scenery: Scenery,
    private readonly effects: Effects,
    private readonly atmosphere: Atmosphere,
  ) {
    super();
    const common = { vertexShader: horizonVertex, fragmentShader: horizonFragment, uniforms: this.uniforms };
    this.materials = {
      tile: effects.material({ ...common, defines: { MASKED: "" } }),
      seam: effects.material(common),
    };
  }

  /** It shows once `arrange` says so. */
  keep(tile: HorizonTile): void {
    const mesh = this.meshOf(tile.verticesArray(), tile.corner(), this.materials.tile);
    if (!mesh) return;
    const half = new Vector3(tile.side(), tile.top() - this.scenery.bottom, tile.side()).divideScalar(2);
    mesh.geometry.boundingSphere = new Sphere(half, half.length());
    mesh.visible = false;
    if (tile.hasWater()) mesh.onBeforeRender = this.effects.noteWater;
    this.tiles.set(tile.id(), mesh);
  }

  arrange(view: HorizonView): void {
    const [shown, kept] = [new Set(view.shownArray()), new Set(view.keptArray())];
    for (const [id, mesh] of this.tiles) {
      mesh.visible = shown.has(id);
      if (kept.has(id)) continue;
      this.drop(mesh);
      this.tiles.delete(id);
    }

    this.drop(this.seam);
    this.seam = this.meshOf(view.seamArray(), view.maskCorner(), this.materials.seam);
    if (this.seam) this.seam.geometry.boundingSphere = new Sphere(new Vector3(), Number.POSITIVE_INFINITY);

    const { mask } = this.uniforms;
    const side = Math.sqrt(view.maskLength());
    if (mask.value.image.width !== side) mask.value = new DataTexture(null, side, side, RedFormat);
    mask.value.image.data = Uint8Array.from(view.maskArray() ?? []);
    mask.value.needsUpdate = true;
    this.maskCorner.copy(this.cornerOf(view.maskCorner()));
  }

  update(eye: Place): void {
    this.visible = this.atmosphere.seesFar;
    this.uniforms.eyeInMask.value.set(eye.x, eye.z).sub(this.maskCorner);
  }

  get bytes(): number {
    return [...this.tiles.values()].reduce(
      (sum, { geometry }) => sum + geometry.getAttribute("vertex").array.byteLength,
      0,
    );
  }

  override dispose(): void {
    for (const mesh of [...this.tiles.values(), this.seam]) this.drop(mesh);
    this.uniforms.mask.value.dispose();
  }

  private cornerOf(column: ColumnPlace | null): Vector2 {
    return new Vector2(column?.x(), column?.z()).multiplyScalar(this.scenery.chunkSide);
  }

  /** The words are copied, so that the rest of their message can be freed. */
  private meshOf(
    words: Uint32Array | null,
    corner: ColumnPlace | null,
    material: RawShaderMaterial,
  ): Mesh | undefined {
    if (!words?.length) return undefined;
    const quads = words.length / 8;
    if (this.indices.count < 6 * quads) this.indices = quadIndices(Math.max(2 * quads, 1 << 13));
    const geometry = new BufferGeometry()
      .setAttribute("vertex", new BufferAttribute(words.slice(), 2))
      .setIndex(this.indices);
    geometry.setDrawRange(0, 6 * quads);
    const mesh = new Mesh(geometry, material);
    const { x, y: z } = this.cornerOf(corner);
    mesh.position.set(x, this.scenery.bottom, z);
    mesh.updateMatrix();
    mesh.matrixAutoUpdate = false;
    this.add(mesh);
    return mesh;
  }

  private drop(mesh: Mesh | undefined): void {
    // The indices are shared, and must outlive it.
    mesh?.removeFromParent().geometry.setIndex(null).dispose();
  }
}
