// A texture is a function from a pixel to its colour. The patterns here wrap, so what is made of them tiles.

import { noise } from "#web/engine/drawing";
import type { Color } from "./color";

export const textureSize = 16;

export type Painter = (x: number, y: number) => Color;
export type Painters = Record<string, Painter>;
export type Point = readonly [x: number, y: number];

export function wrap(value: number, period = textureSize): number {
  return ((value % period) + period) % period;
}

/** The shortest signed way from one coordinate to another, across the seam if need be. */
function offset(from: number, to: number): number {
  return wrap(to - from + textureSize / 2) - textureSize / 2;
}

/** How many pixels lie between this one and the nearest edge. */
export function inset(x: number, y: number): number {
  return Math.min(x, y, textureSize - 1 - x, textureSize - 1 - y);
}

/** 1 in the upper left half and -1 in the lower right: which way a frame's bevel faces. */
export function bevel(x: number, y: number): number {
  return Math.sign(textureSize - 1 - x - y);
}

/** Soft blotches of -1, 0 and 1, about `across` by `down` of them to a tile. */
export function mottle(x: number, y: number, across: number, down: number, salt: number): number {
  const u = (x * across) / textureSize + 0.3;
  const v = (y * down) / textureSize + 0.3;
  const [left, top] = [Math.floor(u), Math.floor(v)];
  const corner = (column: number, row: number) => noise(wrap(column, across), wrap(row, down), salt);
  const along = (row: number) => corner(left, row) * (left + 1 - u) + corner(left + 1, row) * (u - left);
  const value = along(top) * (top + 1 - v) + along(top + 1) * (v - top);
  return Number(value > 0.63) - Number(value < 0.37);
}

/** Evenly spread points, by best-candidate sampling: each is the one of 24 tries that is furthest from the others. */
export function scatter(count: number, salt: number): Point[] {
  const points: Point[] = [];
  const room = ([x, y]: Point) =>
    Math.min(textureSize, ...points.map(([u, v]) => Math.hypot(offset(u, x), offset(v, y))));
  while (points.length < count) {
    const coordinate = (attempt: number, axis: number) =>
      Math.floor(noise(points.length, attempt * 2 + axis, salt) * textureSize);
    const tries = Array.from({ length: 24 }, (_, at): Point => [coordinate(at, 0), coordinate(at, 1)]);
    points.push(tries.reduce((best, point) => (room(point) > room(best) ? point : best)));
  }
  return points;
}

/** The index of the point whose cell holds this pixel. Cells are a little wider than tall. */
export function nearest(points: readonly Point[], x: number, y: number): number {
  const distances = points.map(([u, v]) => Math.hypot(offset(u, x), offset(v, y) * 1.2));
  return distances.indexOf(Math.min(...distances));
}

const relief: Record<string, number> = { "#": 2, "+": 1, o: 0, "-": -1, "=": -2 };

/** Steps of shade from a small drawing (`#+o-=`, light to dark) stamped at each point; undefined between them. */
export function stamp(points: readonly Point[], rows: readonly string[], x: number, y: number) {
  return points
    .map(([left, top]) => relief[rows[wrap(y - top)]?.[wrap(x - left)] ?? ""])
    .find((steps) => steps !== undefined);
}

/** One painter for each entry of a table, named by putting its key in place of the `*`. */
export function family<T>(name: string, table: Record<string, T>, make: (entry: T) => Painter): Painters {
  return Object.fromEntries(
    Object.entries(table).map(([key, entry]) => [name.replace("*", key), make(entry)]),
  );
}
