// A shadow map for the sun, or at night the moon: the depth of the real blocks round the player, as the light sees
// them. It is drawn again only when the light has moved a step, the player has moved some blocks, or a column has
// changed. Its texels keep their places in the world as it follows the player, so that edges do not crawl.

import {
  type DataArrayTexture,
  DepthTexture,
  DoubleSide,
  GLSL3,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RawShaderMaterial,
  RedFormat,
  type Scene,
  type Texture,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** The three.js layer of the meshes that cast shadows. */
export const casterLayer = 1;

export interface ShadowSize {
  texels: number;
  /** In blocks. */
  radius: number;
}

/** In blocks, toward the light and away from it. */
const depthReach = 400;
const followWithin = 6;
/** In radians. */
const lightStep = 0.002;
/** Lower light would put level ground in its own shadow. */
const lowestLight = 0.1;
/** The sun turns about this, so the map does not spin as it passes overhead. */
const sunAxis = new Vector3(0, -0.44, 0.9).normalize();
const toTexture = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** Plants cast none: they sway, and would speckle themselves. */
const vertexShader = /* glsl */ `
precision highp float;
precision highp int;
uniform mat4 modelViewMatrix, projectionMatrix;
in uvec2 vertex;
out vec3 texel;
void main() {
  uint place = vertex.x, face = place >> 29;
  vec3 at = vec3(place & 1023u, vertex.y & 16383u, place >> 10 & 1023u) / 16.0;
  vec2 uv = face < 2u ? at.zy : face < 4u ? at.xz : at.xy;
  if ((vertex.y >> 28 & 1u) != 0u) uv = uv.yx;
  texel = vec3(uv.x, 1.0 - uv.y, place >> 20 & 511u);
  gl_Position = face < 6u ? projectionMatrix * modelViewMatrix * vec4(at, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
`;

const fragmentShader = /* glsl */ `
precision highp float;
uniform mediump sampler2DArray textures;
in vec3 texel;
out vec4 colour;
void main() {
  if (textureLod(textures, texel, 1.0).a < 0.4) discard;
  colour = vec4(1.0);
}
`;

export const shadowGlsl = /* glsl */ `
uniform highp sampler2DShadow shadowMap;
uniform mat4 toShadowMap;
/** The width of a texel, in blocks and as a share of the map. */
uniform vec2 shadowTexel;

/** From 0 in shadow to 1 in the sun. Shadows fade toward the edge of the map. */
float sunshineAt(vec3 offset, vec3 normal) {
  vec3 place = (toShadowMap * vec4(offset + normal * 2.0 * shadowTexel.x, 1.0)).xyz;
  vec3 fromMiddle = 2.0 * place - 1.0;
  float fade = smoothstep(0.7, 0.97, max(length(fromMiddle.xy), abs(fromMiddle.z)));
  vec3 spread = vec3(0.5, -0.5, 0.0) * shadowTexel.y;
  float sum = textureLod(shadowMap, place + spread.xxz, 0.0) + textureLod(shadowMap, place + spread.xyz, 0.0) +
              textureLod(shadowMap, place + spread.yxz, 0.0) + textureLod(shadowMap, place + spread.yyz, 0.0);
  return mix(sum / 4.0, 1.0, fade);
}
`;

export class Shadows {
  readonly uniforms = {
    shadowMap: { value: null as Texture | null },
    toShadowMap: { value: new Matrix4() },
    shadowTexel: { value: [0, 0] },
  };
  private readonly camera = new OrthographicCamera();
  private readonly material: RawShaderMaterial;
  private target: WebGLRenderTarget | undefined;
  private readonly light = new Vector3();
  private readonly centre = new Vector3();
  private isStale = true;

  constructor(textures: DataArrayTexture) {
    this.material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader,
      uniforms: { textures: { value: textures } },
      side: DoubleSide,
      colorWrite: false,
    });
    this.camera.layers.set(casterLayer);
    this.camera.up.copy(sunAxis);
  }

  /** The column whose middle is there has a new mesh. */
  noteColumn(x: number, z: number): void {
    this.isStale ||= Math.hypot(x - this.centre.x, z - this.centre.z) < depthReach;
  }

  render(renderer: WebGLRenderer, scene: Scene, eye: Vector3, sun: Vector3, size: ShadowSize): void {
    const light = sun.clone().multiplyScalar(sun.y > -0.1 ? 1 : -1);
    light.setY(Math.max(light.y, lowestLight)).normalize();
    const hasTurned = light.distanceTo(this.light) > lightStep;
    if (this.target?.width !== size.texels) this.resize(size);
    if (!this.isStale && !hasTurned && eye.distanceTo(this.centre) < followWithin) return;
    this.isStale = false;
    if (hasTurned) this.light.copy(light);
    this.centre.copy(eye);
    this.aim((2 * size.radius) / size.texels);

    scene.overrideMaterial = this.material;
    renderer.setRenderTarget(this.target ?? null);
    renderer.render(scene, this.camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
  }

  /** Shaders know a place by its offset from the eye. */
  lookFrom(eye: Vector3): void {
    const { projectionMatrix, position, quaternion } = this.camera;
    this.uniforms.toShadowMap.value
      .compose(position.clone().sub(eye), quaternion, new Vector3(1, 1, 1))
      .invert()
      .premultiply(projectionMatrix)
      .premultiply(toTexture);
  }

  /** Frees the map, until the next `render`. */
  release(): void {
    this.target?.dispose();
    this.target = undefined;
  }

  dispose(): void {
    this.release();
    this.material.dispose();
  }

  private resize({ texels, radius }: ShadowSize): void {
    this.release();
    const depthTexture = Object.assign(new DepthTexture(texels, texels), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.target = new WebGLRenderTarget(texels, texels, { format: RedFormat, depthTexture });
    this.uniforms.shadowMap.value = depthTexture;
    this.uniforms.shadowTexel.value = [(2 * radius) / texels, 1 / texels];
    const sides = { left: -radius, right: radius, bottom: -radius, top: radius };
    Object.assign(this.camera, sides, { near: -depthReach, far: depthReach }).updateProjectionMatrix();
    this.isStale = true;
  }

  private aim(texel: number): void {
    const { camera } = this;
    camera.quaternion.setFromRotationMatrix(new Matrix4().lookAt(this.light, new Vector3(), camera.up));
    // Texels are counted from a point nearby, about which they turn with the light.
    const origin = this.centre.clone().divideScalar(64).round().multiplyScalar(64);
    camera.position
      .subVectors(this.centre, origin)
      .applyQuaternion(camera.quaternion.clone().invert())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyQuaternion(camera.quaternion)
      .add(origin);
  }
}
