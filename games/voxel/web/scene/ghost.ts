import {
  BufferAttribute,
  BufferGeometry,
  type DataArrayTexture,
  DoubleSide,
  Group,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Model } from "#generated/voxel_generated";
import type { Frame } from "../client";
import { Outline } from "./outline";
import { faceShade, quadIndices } from "./solids";

const vertexShader = /* glsl */ `
attribute vec2 look;
varying vec3 texel;
varying float shade;
void main() {
  texel = vec3(uv, look.x);
  shade = look.y;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
`;

/** It takes no light from the world, so that it can be seen at night. */
const fragmentShader = /* glsl */ `
uniform mediump sampler2DArray textures;
varying vec3 texel;
varying float shade;
void main() {
  vec4 colour = texture(textures, texel);
  if (colour.a < 0.4) discard;
  gl_FragColor = vec4(mix(colour.rgb * shade, vec3(0.6, 0.9, 1.0), 0.18), 0.75);
}
`;

/** The model is in WebAssembly's memory, so its arrays are copied. */
function geometryOf(model: Model): BufferGeometry {
  const looks = new Float32Array(8 * model.facesLength());
  for (let vertex = 0; vertex < looks.length / 2; ++vertex) {
    looks[2 * vertex] = model.textures(vertex >> 2) ?? 0;
    looks[2 * vertex + 1] = faceShade[model.faces(vertex >> 2) ?? 0] ?? 1;
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(model.positionsArray() ?? []), 3))
    .setAttribute("uv", new BufferAttribute(Float32Array.from(model.uvsArray() ?? []), 2))
    .setAttribute("look", new BufferAttribute(looks, 2))
    .setIndex(quadIndices(model.facesLength()));
}

/** The see-through preview of a paste. It is meshed once for each copy, and then only moved and turned. */
export class Ghost extends Group {
  private readonly outline = new Outline("#62e0ff", 0.06);
  private readonly blocks: Mesh;
  private readonly turntable = new Group();
  private meshedCopy = 0;

  constructor(
    textures: DataArrayTexture,
    private readonly clipboardModel: () => Model,
  ) {
    super();
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { textures: { value: textures } },
      side: DoubleSide,
      transparent: true,
      // Where it lies level with the ground, it is the one that shows.
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -1,
    });
    this.blocks = new Mesh(new BufferGeometry(), material);
    this.turntable.renderOrder = 2;
    this.add(this.turntable.add(this.blocks), this.outline);
  }

  show(paste: Frame["paste"]): void {
    this.visible = paste !== null;
    if (!paste) return;
    if (paste.copy !== this.meshedCopy) {
      this.meshedCopy = paste.copy;
      this.blocks.geometry.dispose();
      this.blocks.geometry = geometryOf(this.clipboardModel());
    }
    const { min, max } = paste.box;
    // Each quarter turn takes the model's origin to the next corner of the box.
    this.turntable.position.set(
      [1, 2].includes(paste.turns) ? max.x : min.x,
      min.y,
      paste.turns > 1 ? max.z : min.z,
    );
    this.blocks.scale.x = paste.mirrored ? -1 : 1;
    this.blocks.position.x = !paste.mirrored ? 0 : paste.turns % 2 === 0 ? max.x - min.x : max.z - min.z;
    this.turntable.rotation.y = (-paste.turns * Math.PI) / 2;
    this.outline.show(paste.box);
  }
}
