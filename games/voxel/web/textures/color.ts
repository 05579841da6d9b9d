export type Color = readonly [red: number, green: number, blue: number, alpha: number];

export const clear: Color = [0, 0, 0, 0];

export function rgb(hex: number, alpha = 255): Color {
  return [hex >> 16, (hex >> 8) & 255, hex & 255, alpha];
}

export function mix(from: Color, to: Color, share: number): Color {
  const blend = (channel: 0 | 1 | 2) => from[channel] + (to[channel] - from[channel]) * share;
  return [blend(0), blend(1), blend(2), from[3]];
}

/** Lighter and warmer for positive steps, darker and cooler for negative ones. One step is just visible. */
export function shade([red, green, blue, alpha]: Color, steps: number): Color {
  if (steps < 0) return [red * 0.915 ** -steps, green * 0.925 ** -steps, blue * 0.96 ** -steps, alpha];
  const lift = (value: number, rate: number) =>
    value + Math.min(value + 40, (255 - value) * 2) * rate * steps;
  return [lift(red, 0.072), lift(green, 0.058), lift(blue, 0.04), alpha];
}
