import {
  DataArrayTexture,
  NearestFilter,
  NearestMipmapLinearFilter,
  type Object3D,
  type PerspectiveCamera,
  RepeatWrapping,
  type Vector2,
} from "three";
import type { Frame } from "../client";
import { textureSize } from "../textures";
import type { GpuHorizon } from "./gpu-horizon";

/** Draws the columns' meshes: gpu-terrain.ts with a graphics card, and software-terrain.ts without. */
export interface Terrain {
  readonly layer: Object3D;
  /** Far land, if that is drawn from meshes. */
  readonly horizon?: GpuHorizon;
  /** What its meshes take. */
  readonly bytes: number;
  /** Those of the last frame that three.js did not draw. */
  readonly ownTriangles: number;
  /** `mesh` is a worker's `ColumnMesh`. It replaces any other of its column. */
  show(mesh: Uint8Array): void;
  /** Just before drawing, on a canvas with so many pixels. */
  update(frame: Frame, camera: PerspectiveCamera, size: Vector2): void;
  dispose(): void;
}

/** The blocks' textures, one after another. */
export function texelsOf(images: ImageData[]): Uint8Array {
  const texels = new Uint8Array(images.length * 4 * textureSize ** 2);
  for (const [layer, { data }] of images.entries()) texels.set(data, layer * data.length);
  return texels;
}

export function textureArray(texels: Uint8Array): DataArrayTexture {
  const count = texels.length / (4 * textureSize ** 2);
  return Object.assign(new DataArrayTexture(texels, textureSize, textureSize, count), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: NearestFilter,
    minFilter: NearestMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
