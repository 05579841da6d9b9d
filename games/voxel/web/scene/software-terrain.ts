// Terrain for a browser with no graphics card. The C++ in ../../client/raster draws it, several times faster than
// the browser's own software would. One quad then copies its colours and depths to the screen, so that the sky,
// the players and the outlines are drawn as they always are.

import { ByteBuffer } from "flatbuffers";
import {
  type Color,
  DataTexture,
  GLSL3,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  RawShaderMaterial,
  RGIntegerFormat,
  UnsignedIntType,
  Vector2,
  Vector3,
} from "three";
import { ColumnMesh, PlaceT, RasterViewT } from "#generated/voxel_generated";
import type { Client, Frame, Scenery } from "../client";
import type { Atmosphere } from "./atmosphere";
import type { Terrain } from "./terrain";

const vertexShader = /* glsl */ `
in vec3 position;
void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }
`;

/** A texel is a `Pixel` of shader.hpp. `depthOf` turns an inverse depth into the depth buffer's. */
const fragmentShader = /* glsl */ `
precision highp float;
precision highp int;
uniform highp usampler2D pixels;
uniform vec2 depthOf;
out vec4 colour;
void main() {
  uvec2 pixel = texelFetch(pixels, ivec2(gl_FragCoord.xy), 0).xy;
  colour = vec4(vec3(uvec3(pixel.x, pixel.x >> 8, pixel.x >> 16) & 255u) / 255.0, 1.0);
  gl_FragDepth = pixel.y == 0u ? 1.0 : max(depthOf.x + depthOf.y * uintBitsToFloat(pixel.y), 0.0);
}
`;

const placeOf = (value: Vector3 | Color): PlaceT => new PlaceT(...value.toArray());

export class SoftwareTerrain implements Terrain {
  private readonly uniforms = { pixels: { value: new DataTexture() }, depthOf: { value: new Vector2() } };
  readonly layer = new Mesh(
    new PlaneGeometry(2, 2),
    new RawShaderMaterial({ glslVersion: GLSL3, vertexShader, fragmentShader, uniforms: this.uniforms }),
  );
  /** The size of each column's mesh. */
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly client: Client,
    private readonly scenery: Scenery,
    texels: Uint8Array,
    private readonly atmosphere: Atmosphere,
  ) {
    client.startRaster(texels);
    Object.assign(this.layer, { frustumCulled: false, renderOrder: -1 });
  }

  show(mesh: Uint8Array): void {
    const at = ColumnMesh.getRootAsColumnMesh(new ByteBuffer(mesh)).at();
    this.sizes.set(`${at?.x()},${at?.z()}`, mesh.length);
    this.client.showColumn(mesh);
  }

  update({ dropped }: Frame, camera: PerspectiveCamera, { x: width, y: height }: Vector2): void {
    for (const { x, z } of dropped) {
      this.sizes.delete(`${x},${z}`);
      this.client.dropColumn(x, z);
    }
    const data = this.client.rasterize(this.viewFrom(camera, width, height));
    const { pixels, depthOf } = this.uniforms;
    if (pixels.value.image.width !== width || pixels.value.image.height !== height) {
      pixels.value.dispose();
      pixels.value = new DataTexture(null, width, height, RGIntegerFormat, UnsignedIntType);
    }
    pixels.value.image.data = data;
    pixels.value.needsUpdate = true;
    const { near, far } = camera;
    depthOf.value.set(1, -near).multiplyScalar(far / (far - near));
  }

  get bytes(): number {
    return [...this.sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  get ownTriangles(): number {
    return 2 * this.client.quadsDrawn();
  }

  dispose(): void {
    this.uniforms.pixels.value.dispose();
  }

  private viewFrom(camera: PerspectiveCamera, width: number, height: number): RasterViewT {
    const air = this.atmosphere.uniforms;
    const axis = (x: number, y: number, z: number): PlaceT =>
      placeOf(new Vector3(x, y, z).applyQuaternion(camera.quaternion));
    return Object.assign(new RasterViewT(), {
      width,
      height,
      eye: placeOf(camera.position),
      right: axis(1, 0, 0),
      up: axis(0, 1, 0),
      ahead: axis(0, 0, -1),
      focalLength: height / 2 / Math.tan((camera.fov * Math.PI) / 360),
      unlitReach: (this.scenery.unlitDistance + 1) * this.scenery.chunkSide,
      sun: placeOf(air.sun.value),
      zenith: placeOf(air.zenith.value),
      horizon: placeOf(air.horizon.value),
      glow: placeOf(air.glow.value),
      skyLight: placeOf(air.skyLight.value),
      sunLight: placeOf(air.sunLight.value),
      murk: placeOf(air.murk.value),
      murkiness: air.murkiness.value,
      fogEnd: air.fogEnd.value,
      time: air.time.value,
      seesFar: this.atmosphere.seesFar,
    } satisfies Partial<RasterViewT>);
  }
}
