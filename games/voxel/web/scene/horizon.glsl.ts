// A vertex is laid out in ../../client/horizon/tile_mesh.hpp and tile.hpp. ../../client/raster/shader.cpp gives the
// same colours with no graphics card, and the two must be changed together.

import { atmosphereGlsl } from "./atmosphere";
import { daylightGlsl } from "./blocks.glsl";
import { waterGlsl } from "./water.glsl";

/** With MASKED, it drops each quad that is in a column of real blocks, or faces one. */
export const horizonVertex = /* glsl */ `
precision highp float;
precision highp int;
uniform mat4 modelViewMatrix, projectionMatrix, viewMatrix;
uniform mediump sampler2DArray textures;
uniform mediump sampler2D mask;
uniform vec2 eyeInMask;
in uvec2 vertex;
out vec3 offset;
flat out vec3 ground;
/** Its alpha is zero on land. */
flat out vec4 water;
flat out float open;
${daylightGlsl}

vec4 meanOf(uint layer) { return textureLod(textures, vec3(0.5, 0.5, float(layer & 511u)), 4.0); }

bool isNear(vec2 fromEye) {
  ivec2 column = ivec2(floor((fromEye + eyeInMask) / 32.0));
  return texelFetch(mask, clamp(column, ivec2(0), textureSize(mask, 0) - 1), 0).r > 0.0;
}

void main() {
  uint place = vertex.x, look = vertex.y, face = place >> 28 & 7u;
  vec3 at = vec3(place & 511u, place >> 18 & 1023u, place >> 9 & 511u) * vec3(4.0, 1.0, 4.0);
  at.y -= 0.12 * float(place >> 31);
  vec3 across = face < 2u ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 up = face >> 1 == 1u ? vec3(0, 0, 1) : vec3(0, 1, 0);
  vec3 normal = abs(cross(across, up)) * (1.0 - 2.0 * float(face & 1u));
  vec2 corner = vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  if (face == 0u || face == 2u || face == 5u) corner = corner.yx;
  vec3 outward = (across * corner.x + up * corner.y) * vec3(1, 0, 1);

  vec3 exact = (modelViewMatrix * vec4(at, 1.0)).xyz * mat3(viewMatrix);
#ifdef MASKED
  if (isNear((exact - outward - normal).xz) || isNear((exact - outward + normal).xz)) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
#endif
  // Each quad grows by a sliver of a pixel, as those of real blocks do.
  offset = exact + outward * 0.0001 * length(exact);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * offset, 1.0);
  // The top of a wall that is hidden under the next tile must not show through it.
  if (face != 2u) gl_Position.z += 3e-7 * gl_Position.w;

  bool isWater = look >> 31 != 0u;
  if (isWater) normal = vec3(0, 1, 0);
  float sky = float(look >> 22 & 15u) / 15.0;
  vec3 light = (look >> 30 & 1u) != 0u ? vec3(1.08) : caveLight(sky) + fromSky(normal, sky) + fromSun(normal, sky);
  vec4 over = meanOf(look >> 9), texel = mix(meanOf(look), over, float(look >> 18 & 15u) / 15.0);
  // Glass is mostly holes, which would make it black.
  ground = texel.rgb / min(1.0, texel.a / 0.7 + 0.01) * light * (1.0 - 0.05 * float(look >> 26 & 15u));
  vec3 daylight = fromSky(normal, 1.0) + fromSun(normal, 1.0);
  water = isWater ? vec4(over.rgb * daylight, over.a) : vec4(0.0);
  open = min(1.0, 3.0 * daylight.b);
}
`;

export const horizonFragment = /* glsl */ `
precision highp float;
in vec3 offset;
flat in vec3 ground;
flat in vec4 water;
flat in float open;
out vec4 colour;
${atmosphereGlsl}
${waterGlsl}

void main() {
  vec3 seen = ground;
  if (water.a > 0.0) {
    vec4 surface = withReflection(water, offset, vec2(0.0), open, 1.0);
    seen = mix(ground, surface.rgb, surface.a);
  }
  colour = vec4(mix(seen, skyColour(normalize(offset)), fogAt(offset)), 1.0);
}
`;
