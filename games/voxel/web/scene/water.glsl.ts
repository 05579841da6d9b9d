/** What real and far water share. It follows `atmosphereGlsl`. With MIRROR, the sea shows the picture of mirror.ts. */
export const waterGlsl = /* glsl */ `
uniform vec3 sunLight;
#ifdef MIRROR
uniform sampler2D mirror;
uniform vec2 screenSize;
uniform float seaFromEye, mirrorStrength;
#endif

/** \`water\` is its lit colour, and \`open\` how far it is under the open sky. */
vec4 withReflection(vec4 water, vec3 offset, vec2 ripple, float open, float sunshine) {
  vec3 way = normalize(offset);
  open *= float(way.y < 0.0);
  // Far off, ripples are smaller than a pixel.
  ripple /= 45.0 * (1.0 + dot(offset, offset) / (110.0 * 110.0));
  vec3 mirrored = reflect(way, normalize(vec3(ripple.x, 1.0, ripple.y)));
  vec3 reflection = skyColour(mirrored);
  float low = 1.0 - abs(way.y), share = 0.7 * low * low * low * low;
#ifdef MIRROR
  vec2 place = gl_FragCoord.xy / screenSize + ripple * vec2(0.12, 0.2);
  float isSea = mirrorStrength * float(abs(offset.y - seaFromEye) < 0.4);
  vec3 seen = textureLod(mirror, vec2(place.x, 1.0 - place.y), 0.0).rgb;
  // Where the land hides the sky, it also hides the sun, and shows more strongly than the sky would.
  float land = isSea * min(1.0, 5.0 * distance(seen, reflection));
  reflection = mix(reflection, seen, isSea);
  share = mix(share, 0.14 + 0.6 * low * low, land);
  sunshine *= 1.0 - land * float(seen.g < skyColour(mirrored).g);
#endif
  water = mix(water, vec4(reflection, 1.0), share * open);
  water.rgb += 2.2 * sunLight * open * sunshine * pow(max(dot(mirrored, sun), 0.0), 220.0);
  return water;
}
`;
