import {
  BackSide,
  BoxGeometry,
  DataTexture,
  DoubleSide,
  Group,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
} from "three";
import { noise } from "#web/engine/drawing";
import type { Frame } from "../client";
import { type Atmosphere, atmosphereGlsl } from "./atmosphere";

const cloudHeight = 190;
const cloudReach = 1500;
/** The clouds repeat after this many blocks. */
const cloudPeriod = 8192;
const windSpeed = 1.6;

/** `offset` is from the eye. With FURTHEST, it is drawn behind everything. */
const vertexShader = /* glsl */ `
varying vec3 offset;
void main() {
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  offset = seen.xyz * mat3(viewMatrix);
  gl_Position = projectionMatrix * seen;
#ifdef FURTHEST
  gl_Position.z = gl_Position.w * 0.999999;
#endif
}
`;

const domeShader = /* glsl */ `
varying vec3 offset;
${atmosphereGlsl}

/** The sun and moon are square, like all else here. */
float square(vec3 way, vec3 centre, float size) {
  vec3 across = normalize(cross(centre, vec3(0.0, -0.44, 0.9)));
  vec2 place = abs(vec2(dot(way, across), dot(way, cross(across, centre))));
  return float(dot(way, centre) > 0.0) * smoothstep(size + 0.003, size, max(place.x, place.y));
}

void main() {
  vec3 way = normalize(offset);
  float clear = smoothstep(0.0, 0.06, way.y) * (1.0 - murkiness);
  float night = smoothstep(0.0, -0.25, sun.y);
  vec3 lights = vec3(0.0);
  if (night > 0.0) {
    float luck = fract(sin(dot(floor(way * 260.0), vec3(12.9898, 78.233, 37.719))) * 43758.5453);
    lights = vec3(0.9, 0.93, 1.0) * night * smoothstep(0.9975, 1.0, luck);
  }
  float toSun = dot(way, sun);
  if (toSun > 0.96) lights += vec3(1.0, 0.9, 0.62) * (square(way, sun, 0.05) + 0.4 * pow(toSun, 160.0));
  if (toSun < -0.96) lights += vec3(0.8, 0.84, 0.86) * (square(way, -sun, 0.035) + 0.14 * pow(-toSun, 120.0));
  gl_FragColor = vec4(skyColour(way) + lights * clear, 1.0);
}
`;

const cloudShader = /* glsl */ `
uniform sampler2D dots;
uniform vec2 drift;
uniform vec3 skyLight, sunLight;
varying vec3 offset;
${atmosphereGlsl}

float thickness(vec2 place) {
  vec2 cell = (floor(place / 8.0) + 0.5) * 8.0 / ${cloudPeriod}.0;
  return 0.6 * texture2D(dots, cell).r + 0.28 * texture2D(dots, cell * 3.0).r + 0.12 * texture2D(dots, cell * 7.0).r;
}

void main() {
  float here = thickness(offset.xz + drift);
  float cover = smoothstep(0.55, 0.6, here) * smoothstep(${cloudReach}.0, 400.0, length(offset.xz));
  vec3 lit = (skyLight * 1.12 + sunLight * 0.75) * (1.0 - 0.16 * smoothstep(0.62, 0.78, here));
  gl_FragColor = vec4(lit + 0.3 * glow, 0.88 * cover * (1.0 - murkiness));
}
`;

function randomDots(): DataTexture {
  const side = 64;
  const values = Uint8Array.from(
    { length: side * side },
    (_, i) => 256 * noise(i % side, Math.floor(i / side), 5),
  );
  const filters = {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  };
  return Object.assign(new DataTexture(values, side, side, RedFormat), filters, { needsUpdate: true });
}

/** The dome with its sun, moon and stars, and the clouds. */
export class Sky extends Group {
  private readonly dome: Mesh;
  private readonly clouds: Mesh;
  private readonly drift = new Vector2();
  private blown = 0;

  constructor({ uniforms }: Atmosphere) {
    super();
    const common = { vertexShader, depthWrite: false };
    this.dome = new Mesh(
      new BoxGeometry(10, 10, 10),
      new ShaderMaterial({
        ...common,
        uniforms,
        fragmentShader: domeShader,
        defines: { FURTHEST: "" },
        side: BackSide,
      }),
    );
    // Last, so that only what is still empty is shaded.
    Object.assign(this.dome, { renderOrder: 1, frustumCulled: false });
    this.clouds = new Mesh(
      new PlaneGeometry(2 * cloudReach, 2 * cloudReach).rotateX(Math.PI / 2),
      new ShaderMaterial({
        ...common,
        uniforms: { ...uniforms, dots: { value: randomDots() }, drift: { value: this.drift } },
        fragmentShader: cloudShader,
        side: DoubleSide,
        transparent: true,
        forceSinglePass: true,
      }),
    );
    this.clouds.renderOrder = 1;
    this.add(this.dome, this.clouds);
  }

  update({ eye }: Frame, seconds: number): void {
    this.blown += windSpeed * seconds;
    this.surround(eye);
    this.clouds.position.set(eye.x, cloudHeight, eye.z);
    this.drift.set((eye.x + this.blown) % cloudPeriod, eye.z % cloudPeriod);
  }

  surround(eye: Frame["eye"]): void {
    this.dome.position.copy(eye);
  }
}
