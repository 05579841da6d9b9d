import {
  BufferAttribute,
  BufferGeometry,
  DataArrayTexture,
  DoubleSide,
  GLSL3,
  Group,
  Mesh,
  NearestFilter,
  NearestMipmapLinearFilter,
  RawShaderMaterial,
  RepeatWrapping,
  type ShaderMaterialParameters,
  Sphere,
  Vector3,
} from "three";
import type { ColumnMesh } from "#generated/voxel_generated";
import type { Frame, Scenery } from "../client";
import { textureSize } from "../textures";
import type { Atmosphere } from "./atmosphere";
import { blocksFragment, blocksVertex } from "./blocks.glsl";
import { quadIndices } from "./solids";

function stack(images: ImageData[]): DataArrayTexture {
  const pixels = new Uint8Array(images.length * 4 * textureSize ** 2);
  for (const [layer, { data }] of images.entries()) pixels.set(data, layer * data.length);
  return Object.assign(new DataArrayTexture(pixels, textureSize, textureSize, images.length), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: NearestFilter,
    minFilter: NearestMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/**
 * The columns' meshes. Vertices count from their column's corner, and three.js joins that to the camera's place in
 * doubles, so the graphics card sees only small numbers however far out the player is.
 */
export class Terrain extends Group {
  private readonly columns = new Map<string, Mesh[]>();
  private readonly unlitMeshes = new Set<Mesh>();
  readonly textures: DataArrayTexture;
  private readonly materials: Record<"solid" | "cutout" | "water", RawShaderMaterial>;
  private indices = quadIndices(0);

  constructor(
    private readonly scenery: Scenery,
    images: ImageData[],
    atmosphere: Atmosphere,
  ) {
    super();
    this.textures = stack(images);
    const material = (more: ShaderMaterialParameters): RawShaderMaterial =>
      new RawShaderMaterial({
        glslVersion: GLSL3,
        vertexShader: blocksVertex,
        fragmentShader: blocksFragment,
        uniforms: { ...atmosphere.uniforms, textures: { value: this.textures } },
        ...more,
      });
    this.materials = {
      solid: material({}),
      cutout: material({ defines: { CUTOUT: "" }, side: DoubleSide }),
      water: material({ defines: { WATER: "" }, side: DoubleSide, transparent: true, forceSinglePass: true }),
    };
  }

  show(column: ColumnMesh): void {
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
      this.add(mesh);
      if (pass === passes.length - 1) this.unlitMeshes.add(mesh);
      return [mesh];
    });
    this.columns.set(`${x},${z}`, meshes);
  }

  update({ dropped, eye }: Frame): void {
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
      .reduce((sum, { geometry }) => sum + geometry.getAttribute("vertex").array.byteLength, 0);
  }

  override dispose(): void {
    for (const key of this.columns.keys()) this.drop(key);
    for (const material of Object.values(this.materials)) material.dispose();
    this.textures.dispose();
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
      this.remove(mesh);
      this.unlitMeshes.delete(mesh);
      // The indices are shared, and must outlive it.
      mesh.geometry.setIndex(null).dispose();
    }
    this.columns.delete(key);
  }
}
