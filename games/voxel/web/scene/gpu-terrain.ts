import { ByteBuffer } from "flatbuffers";
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  type RawShaderMaterial,
  type ShaderMaterialParameters,
  Sphere,
  Vector3,
} from "three";
import { ColumnMesh } from "#generated/voxel_generated";
import type { Frame, Scenery } from "../client";
import type { Atmosphere } from "./atmosphere";
import { blocksFragment, blocksVertex } from "./blocks.glsl";
import type { Effects } from "./effects";
import { GpuHorizon } from "./gpu-horizon";
import { casterLayer } from "./shadows";
import { quadIndices } from "./solids";
import type { Terrain } from "./terrain";

/**
 * The columns' meshes. Vertices count from their column's corner, and three.js joins that to the camera's place in
 * doubles, so the graphics card sees only small numbers however far out the player is.
 */
export class GpuTerrain implements Terrain {
  readonly layer = new Group();
  readonly horizon: GpuHorizon;
  readonly ownTriangles = 0;
  private readonly columns = new Map<string, Mesh[]>();
  private readonly unlitMeshes = new Set<Mesh>();
  private readonly materials: Record<"solid" | "cutout" | "water", RawShaderMaterial>;
  private indices = quadIndices(0);

  constructor(
    private readonly scenery: Scenery,
    private readonly effects: Effects,
    atmosphere: Atmosphere,
  ) {
    this.horizon = new GpuHorizon(scenery, effects, atmosphere);
    this.layer.add(this.horizon);
    const material = (more: ShaderMaterialParameters): RawShaderMaterial =>
      effects.material({ vertexShader: blocksVertex, fragmentShader: blocksFragment, ...more });
    this.materials = {
      solid: material({}),
      cutout: material({ defines: { CUTOUT: "" }, side: DoubleSide }),
      water: material({ defines: { WATER: "" }, side: DoubleSide, transparent: true, forceSinglePass: true }),
    };
  }

  show(bytes: Uint8Array): void {
    const column = ColumnMesh.getRootAsColumnMesh(new ByteBuffer(bytes));
    const [x, z] = [column.at()?.x() ?? 0, column.at()?.z() ?? 0];
    this.drop(`${x},${z}`);
    const { solid, cutout, water } = this.materials;
    const passes = [
      [column.solidArray(), solid],
      [column.cutoutArray(), cutout],
      [column.waterArray(), water],
      [column.unlitArray(), solid],
    ] as const;
    const meshes = passes.flatMap(([words, material], pass) => {
      if (!words?.length) return [];
      const mesh = new Mesh(this.geometryOf(words), material);
      mesh.position.set(x * this.scenery.chunkSide, this.scenery.bottom, z * this.scenery.chunkSide);
      mesh.updateMatrix();
      mesh.matrixAutoUpdate = false;
      this.layer.add(mesh);
      if (pass === passes.length - 1) this.unlitMeshes.add(mesh);
      else if (material === water) mesh.onBeforeRender = this.effects.noteWater;
      else mesh.layers.enable(casterLayer);
      return [mesh];
    });
    this.columns.set(`${x},${z}`, meshes);
    this.effects.noteColumn((x + 0.5) * this.scenery.chunkSide, (z + 0.5) * this.scenery.chunkSide);
  }

  update({ dropped, eye }: Frame): void {
    this.horizon.update(eye);
    for (const { x, z } of dropped) this.drop(`${x},${z}`);
    const { chunkSide, unlitDistance } = this.scenery;
    for (const mesh of this.unlitMeshes) {
      const { x, z } = mesh.position;
      const distance = Math.hypot(x + chunkSide / 2 - eye.x, z + chunkSide / 2 - eye.z);
      mesh.visible = distance < (unlitDistance + 1) * chunkSide;
    }
  }

  get bytes(): number {
    return [...this.columns.values()]
      .flat()
      .reduce(
        (sum, { geometry }) => sum + geometry.getAttribute("vertex").array.byteLength,
        this.horizon.bytes,
      );
  }

  dispose(): void {
    for (const key of this.columns.keys()) this.drop(key);
    this.horizon.dispose();
  }

  private geometryOf(words: Uint32Array): BufferGeometry {
    const quads = words.length / 8;
    if (this.indices.count < 6 * quads) this.indices = quadIndices(Math.max(2 * quads, 1 << 15));
    let [low, high] = [Number.POSITIVE_INFINITY, 0];
    for (let i = 1; i < words.length; i += 2) {
      const y = ((words[i] ?? 0) & 16383) / 16;
      low = Math.min(low, y);
      high = Math.max(high, y);
    }
    const half = this.scenery.chunkSide / 2;
    const geometry = new BufferGeometry()
      .setAttribute("vertex", new BufferAttribute(words, 2))
      .setIndex(this.indices);
    geometry.setDrawRange(0, 6 * quads);
    geometry.boundingSphere = new Sphere(
      new Vector3(half, (low + high) / 2, half),
      Math.hypot(half, half, (high - low) / 2) + 1,
    );
    return geometry;
  }

  private drop(key: string): void {
    for (const mesh of this.columns.get(key) ?? []) {
      this.layer.remove(mesh);
      this.unlitMeshes.delete(mesh);
      // The indices are shared, and must outlive it.
      mesh.geometry.setIndex(null).dispose();
    }
    this.columns.delete(key);
  }
}
