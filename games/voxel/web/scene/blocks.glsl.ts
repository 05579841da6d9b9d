// A vertex is laid out in ../../client/meshing/vertices.hpp. ../../client/raster/shader.cpp does the same
// with no graphics card, and the two must be changed together.

import { atmosphereGlsl } from "./atmosphere";
import { shadowGlsl } from "./shadows";
import { waterGlsl } from "./water.glsl";

/** For vertex shaders. `sky` is the sky light, from 0 to 1. Far land is lit by the same. */
export const daylightGlsl = /* glsl */ `
uniform vec3 sun, skyLight, sunLight;

float slantOf(vec3 normal) { return 0.84 + 0.16 * normal.y - 0.05 * abs(normal.x); }
vec3 fromSky(vec3 normal, float sky) { return skyLight * slantOf(normal) * sky * (0.4 + 0.6 * sky); }
vec3 fromSun(vec3 normal, float sky) {
  return sunLight * max(dot(normal, sun.y > -0.1 ? sun : -sun), 0.0) * smoothstep(0.8, 1.0, sky);
}
vec3 caveLight(float sky) { return vec3(0.07, 0.075, 0.095) * (1.0 - sky); }
`;

export const blocksVertex = /* glsl */ `
precision highp float;
precision highp int;
uniform mat4 modelViewMatrix, projectionMatrix, viewMatrix;
uniform float time;
in uvec2 vertex;
out vec2 uv;
out vec3 light, offset;
flat out float layer, facesUp;
#ifdef SHADOWS
out vec3 shade;
flat out vec3 outward;
#endif
${daylightGlsl}

const vec3 lampLight = vec3(1.25, 0.94, 0.58);

vec3 lit(vec3 outdoors, vec3 indoors, float sky) {
  if ((vertex.y >> 29 & 1u) != 0u) return vec3(1.08);
  float open = 1.0 - 0.16 * float(vertex.y >> 14 & 3u);
  return (caveLight(sky) + outdoors + indoors * max(1.0 - outdoors, 0.0)) * open;
}

void main() {
  uint place = vertex.x, look = vertex.y, face = place >> 29;
  vec3 at = vec3(place & 1023u, look & 16383u, place >> 10 & 1023u) / 16.0;
  vec2 corner = vec2(look >> 26 & 1u, look >> 27 & 1u);
  layer = float(place >> 20 & 511u);
  facesUp = float(face == 2u);

  vec3 across = face < 2u ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 up = face >> 1 == 1u ? vec3(0, 0, 1) : vec3(0, 1, 0);
  vec3 normal = face < 6u ? abs(cross(across, up)) * (1.0 - 2.0 * float(face & 1u)) : vec3(0, 0.8, 0);
  uv = face < 6u ? vec2(dot(at, across), dot(at, up)) : mix(vec2(0.002), vec2(0.998), corner);
  if ((look >> 28 & 1u) != 0u) uv = uv.yx;
  uv.y = 1.0 - uv.y;

#ifdef WATER
  if (face == 2u) at.y -= 0.12;
#else
  // Where a long quad meets several short ones, rounding would leave pinholes. Each grows by a sliver of a pixel.
  float distance = length((modelViewMatrix * vec4(at, 1.0)).xyz);
  if (face < 6u) at += (across * (corner.x - 0.5) + up * (corner.y - 0.5)) * (0.0004 + 0.0002 * distance);
  at.xz += float(look >> 30 & 1u) * 0.05 * sin(time * vec2(1.7, 1.3) + at.x * 0.6 + at.z * 0.4);
#endif
  vec4 seen = modelViewMatrix * vec4(at, 1.0);
  offset = seen.xyz * mat3(viewMatrix);
  gl_Position = projectionMatrix * seen;

  float sky = float(look >> 16 & 31u) / 30.0, lamps = float(look >> 21 & 31u) / 30.0;
  vec3 indoors = lampLight * slantOf(normal) * lamps * (0.25 + 0.75 * lamps);
  light = lit(fromSky(normal, sky) + fromSun(normal, sky), indoors, sky);
#ifdef SHADOWS
  shade = lit(fromSky(normal, sky), indoors, sky);
  outward = normal;
#endif
}
`;

export const blocksFragment = /* glsl */ `
precision highp float;
uniform mediump sampler2DArray textures;
in vec2 uv;
in vec3 light, offset;
flat in float layer, facesUp;
out vec4 colour;
${atmosphereGlsl}
${waterGlsl}
#ifdef SHADOWS
in vec3 shade;
flat in vec3 outward;
${shadowGlsl}
#endif

void main() {
  vec3 way = normalize(offset);
#ifdef SHADOWS
  float sunshine = sunshineAt(offset, outward);
  vec3 lit = mix(shade, light, sunshine);
#else
  float sunshine = 1.0;
  vec3 lit = light;
#endif
#ifdef WATER
  colour = texture(textures, vec3(uv + vec2(0.1, 0.05) * time, layer));
  colour.rgb *= lit;
  // The waves repeat every 32 blocks, as a column's coordinates do.
  vec2 phase = uv * 0.19635;
  vec2 ripple = sin(phase.x * vec2(5.0, 3.0) + phase.y * vec2(2.0, -7.0) + time * vec2(1.1, 1.5)) +
                sin(phase.x * vec2(-11.0, 9.0) + phase.y * vec2(8.0, 13.0) - time * vec2(1.9, 1.3));
  colour = withReflection(colour, offset, ripple, facesUp * min(1.0, 3.0 * light.b), sunshine);
#else
  colour = texture(textures, vec3(uv, layer));
#ifdef CUTOUT
  if (colour.a < 0.4) discard;
#endif
  colour = vec4(colour.rgb * lit, 1.0);
#endif
  colour = mix(colour, vec4(skyColour(way), 1.0), fogAt(offset));
}
`;
