import { BoxGeometry, BufferAttribute, Mesh, type Object3D } from "three";

/** East, west, up, down, south, north: the order of a BoxGeometry's faces. */
export const faceShade = [0.78, 0.72, 1, 0.55, 0.88, 0.82];
const quadCorners = [0, 1, 2, 0, 2, 3];

/** Two triangles for each four vertices. */
export function quadIndices(quads: number): BufferAttribute {
  const indices = new Uint32Array(6 * quads).map((_, i) => 4 * Math.floor(i / 6) + (quadCorners[i % 6] ?? 0));
  return new BufferAttribute(indices, 1);
}

/** A box whose faces are shaded already, for a material with `vertexColors`. */
export function shadedBox(width: number, height: number, depth: number): BoxGeometry {
  const shades = faceShade.flatMap((shade) => Array<number>(4 * 3).fill(shade));
  const box = new BoxGeometry(width, height, depth);
  box.setAttribute("color", new BufferAttribute(new Float32Array(shades), 3));
  return box;
}

/** Frees what an object and its children hold on the graphics card. */
export function disposeTree(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    part.geometry.dispose();
    part.material.dispose();
  });
}
