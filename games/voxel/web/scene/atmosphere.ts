// The sky's colours through the day, and the GLSL by which the sky, the fog and reflections all agree on them.

import { Color, Vector3 } from "three";
import { ease } from "#web/engine/drawing";
import type { Frame } from "../client";

/** By the height of the sun: zenith, horizon, the glow round the sun, light from the sky, light from the sun. */
const palettes: [number, ...string[]][] = [
  [-0.3, "#060a1c", "#131c3a", "#000000", "#2c3658", "#10141f"],
  [-0.1, "#141c46", "#4a3f6b", "#6a2c20", "#484c74", "#000000"],
  [0.03, "#3d5a9c", "#eaa784", "#c25a14", "#8c88a4", "#8a4c1e"],
  [0.2, "#4a86d8", "#d9dcdc", "#6a4c1c", "#a2aec8", "#86683c"],
  [0.5, "#3f88ea", "#bfe0f7", "#34301e", "#aebcd2", "#685c42"],
];

export const atmosphereGlsl = /* glsl */ `
uniform vec3 sun, zenith, horizon, glow, murk;
uniform float murkiness, fogEnd, time;

vec3 skyColour(vec3 way) {
  float toSun = max(dot(way, sun), 0.0);
  float low = 1.0 - max(way.y, 0.0);
  low *= low;
  toSun *= toSun;
  vec3 open = mix(zenith, horizon, low * low * 0.7 + low * 0.3) + glow * toSun * toSun * (0.25 + 0.6 * low);
  return mix(open, murk, murkiness);
}

/** Haze that thickens with distance, and all of it at the edge of what is drawn. */
float fogAt(vec3 offset) {
  float distance = length(offset * vec3(1.0, 0.3 + 0.7 * murkiness, 1.0)), share = distance / fogEnd;
  float haze = max(distance / (distance + 4200.0), 0.3 * min(share * share, 1.0));
  return mix(haze, 1.0, smoothstep(0.72 - 0.6 * murkiness, 1.0, share));
}
`;

/** The share of being buried at which no far land shows. */
const horizonHiddenAt = 0.4;
const deepWater = new Color(0.13, 0.42, 0.62);

export class Atmosphere {
  readonly uniforms = {
    sun: { value: new Vector3() },
    zenith: { value: new Color() },
    horizon: { value: new Color() },
    glow: { value: new Color() },
    skyLight: { value: new Color() },
    sunLight: { value: new Color() },
    murk: { value: new Color() },
    murkiness: { value: 0 },
    fogEnd: { value: 1 },
    time: { value: 0 },
  };
  /** False in a cave and under water, where the fog ends before far land begins. */
  seesFar = false;
  private buried = 0;
  private reach = 0;
  private horizonReach = 0;

  constructor(private readonly unlitReach: number) {}

  update({ day, buried, underWater, drawnRadius, stats }: Frame, seconds: number): void {
    const { sun, zenith, horizon, glow, skyLight, sunLight, murk, murkiness, fogEnd, time } = this.uniforms;
    const turn = 2 * Math.PI * day;
    sun.value.set(Math.sin(turn), -0.9 * Math.cos(turn), -0.44 * Math.cos(turn)).normalize();
    const found = palettes.findIndex(([height]) => height > sun.value.y);
    const [from = 0, ...before] = palettes.at(found < 0 ? -1 : Math.max(0, found - 1)) ?? [];
    const [to = 0, ...after] = palettes.at(found) ?? [];
    const share = to > from ? (sun.value.y - from) / (to - from) : 0;
    [zenith, horizon, glow, skyLight, sunLight].forEach(({ value }, i) => {
      value.set(before[i] ?? "").lerp(new Color(after[i]), share);
    });

    this.buried = ease(this.buried, buried, seconds, 0.3);
    // The fog recedes as terrain loads.
    this.reach = ease(this.reach, Math.max(40, drawnRadius - 8), seconds, 0.25);
    murkiness.value = underWater ? 1 : this.buried;
    murk.value
      .copy(deepWater)
      .multiply(skyLight.value)
      .multiplyScalar(underWater ? 1.3 : 0.08);
    const near = this.reach + (Math.min(this.reach, this.unlitReach) - this.reach) * this.buried;
    // It closes in at once, as after a teleport, since there is nothing beyond it.
    this.horizonReach = Math.min(
      stats.horizonRadius,
      ease(this.horizonReach, stats.horizonRadius, seconds, 0.4),
    );
    const openness = underWater ? 0 : 1 - this.buried / horizonHiddenAt;
    this.seesFar = openness > 0 && this.horizonReach > 0;
    const gain = this.seesFar ? Math.max(1, this.horizonReach / near) ** openness : 1;
    fogEnd.value = underWater ? 40 : near * gain;
    time.value = (time.value + seconds) % 3600;
  }
}
