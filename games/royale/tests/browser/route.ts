import type { Vector } from "#web/base/vector";
import type { Scenery } from "../../web/client";

export const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

export function wallBetween({ walls, buildings }: Scenery, from: Vector, to: Vector, margin = 0): boolean {
  const steps = Math.ceil(distance(from, to) / 10) + 1;
  return Array.from({ length: steps }, (_, i) => (i + 1) / steps).some((share) => {
    const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
    return [...walls, ...buildings.map(({ roof }) => roof)].some(
      ({ left, top, right, bottom }) =>
        x > left - margin && x < right + margin && y > top - margin && y < bottom + margin,
    );
  });
}

/** The middles of the tiles on a shortest way round the walls, by breadth-first search from its end. */
function route(scenery: Scenery, from: Vector, to: Vector): Vector[] {
  const { tile } = scenery.matchInfo;
  const middle = (at: number): number => (Math.floor(at / tile) + 0.5) * tile;
  const key = ({ x, y }: Vector): string => `${middle(x)} ${middle(y)}`;
  const queue = [{ x: middle(to.x), y: middle(to.y) }];
  const onward = new Map([[key(to), to]]);
  for (const here of queue) {
    if (onward.has(key(from))) break;
    const { x, y } = here;
    for (const next of [-tile, tile].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ])) {
      const isOffMap = Math.min(next.x, next.y) < 0 || Math.max(next.x, next.y) > scenery.size;
      if (isOffMap || onward.has(key(next)) || wallBetween(scenery, next, next)) continue;
      onward.set(key(next), here);
      queue.push(next);
    }
  }
  const path: Vector[] = [];
  for (let at = onward.get(key(from)); at && at !== to; at = onward.get(key(at))) path.push(at);
  return [...path, to];
}

/** Which way to walk: toward the furthest point of the route that a body can reach in a straight line. */
export function headingFor(scenery: Scenery, from: Vector, to: Vector): Vector {
  const path = route(scenery, from, to).slice(0, 12);
  const margin = scenery.matchInfo.bodyRadius - 5;
  const target = path.findLast((point) => !wallBetween(scenery, from, point, margin)) ?? path[0];
  const length = distance(from, target) || 1;
  return { x: (target.x - from.x) / length, y: (target.y - from.y) / length };
}
