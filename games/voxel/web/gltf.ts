import {
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  Float32BufferAttribute,
  FrontSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  NearestFilter,
  RepeatWrapping,
} from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import type { Art } from "./art";
import type { Model } from "./client";

function materialOf(art: Art, texture: number): MeshStandardMaterial {
  const map = Object.assign(new CanvasTexture(art.canvas(texture)), {
    flipY: false,
    magFilter: NearestFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  });
  const alphas = art.images[texture]?.data.filter((_, i) => i % 4 === 3) ?? [];
  const hasHoles = alphas.some((alpha) => alpha === 0);
  return new MeshStandardMaterial({
    name: art.names[texture],
    map,
    alphaTest: hasHoles ? 0.5 : 0,
    transparent: alphas.some((alpha) => alpha > 0 && alpha < 255),
    side: hasHoles ? DoubleSide : FrontSide,
  });
}

/** A binary glTF file, with a mesh for each texture. A block is a metre. */
export async function toGltf({ positions, uvs, textures }: Model, art: Art): Promise<Blob> {
  const whole = new Group();
  for (const texture of new Set(textures)) {
    const quads = textures.flatMap((one, quad) => (one === texture ? [quad] : []));
    const pick = (values: number[], size: number): Float32BufferAttribute =>
      new Float32BufferAttribute(
        quads.flatMap((quad) => values.slice(4 * size * quad, 4 * size * (quad + 1))),
        size,
      );
    const geometry = new BufferGeometry()
      .setAttribute("position", pick(positions, 3))
      .setAttribute("uv", pick(uvs, 2))
      .setIndex(quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)));
    geometry.computeVertexNormals();
    whole.add(Object.assign(new Mesh(geometry, materialOf(art, texture)), { name: art.names[texture] }));
  }
  const bytes = (await new GLTFExporter().parseAsync(whole, { binary: true })) as ArrayBuffer;
  return new Blob([bytes], { type: "model/gltf-binary" });
}
