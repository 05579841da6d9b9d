// What stands on an arena: cover, brush, crates, peach trees, and the objective.

import { Goal, OrderKind, Tile } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import type { Frame } from "../client";
import type { Roster } from "../roster";
import { gold, ink, sideColours } from "./art";
import { cell, type FieldCamera } from "./camera";
import { oval, type Painter, polyline, shifted } from "./painter";
import { coverOf, scatter } from "./scenery";

export interface Prop {
  at: Vector;
  drawBody(painter: Painter): void;
}

/** The sprite of each tile that has one, and its size in cells. */
const sprites: Partial<Record<Tile, [string, number]>> = {
  [Tile.Brush]: ["brush", 1.35],
  [Tile.Crate]: ["crate", 1.15],
  [Tile.CrackedCrate]: ["crate-cracked", 1.15],
  [Tile.Rubble]: ["rubble", 1.15],
  [Tile.Peach]: ["peach-tree", 1.5],
  [Tile.BareTree]: ["bare-tree", 1.5],
};

function standing(
  name: string,
  at: Vector,
  size: number,
  pose: { alpha?: number; stretch?: Vector } = {},
): Prop {
  return {
    at,
    drawBody: (painter) =>
      painter.drawSprite(name, shifted(at, 0, 0.5 * cell), size * cell, { anchor: 0.96, ...pose }),
  };
}

export function propsOf(frame: Frame, roster: Roster, camera: FieldCamera): Prop[] {
  const { columns } = roster.matchInfo;
  const cover: [string, number] = [coverOf(roster.matchInfo), 1.35];
  const props = frame.tiles.flatMap((tile, i) => {
    const [name, size = 1] = (tile === Tile.Cover ? cover : sprites[tile]) ?? [];
    if (!name) return [];
    // A little further back than a unit in the same cell, which therefore shows.
    const at = shifted(camera.toScene({ x: (i % columns) + 0.5, y: Math.floor(i / columns) + 0.5 }), 0, -1);
    return camera.sees(at, 2 * cell)
      ? [standing(name, at, size, { stretch: { x: scatter(i) < 0.5 ? -1 : 1, y: 1 } })]
      : [];
  });
  const at = camera.toScene(frame.objective.at);
  if (roster.goal === Goal.Shrine)
    props.push(standing("shrine", shifted(at, 0, -cell / 2), 1.6, { alpha: 0.9 }));
  if (roster.goal !== Goal.Rescue) return props;
  props.push(
    standing("unit-grandpa", at, 1.6, { stretch: { x: frame.objective.holder === 1 ? 1 : -1, y: 1 } }),
  );
  if (frame.objective.lock > 0) props.push(standing("cage", shifted(at, 0, 2), 1.9));
  return props;
}

/** The ring round the objective, in its holder's colour, and where the squad has been sent. */
export function drawPlaces(painter: Painter, frame: Frame, roster: Roster, camera: FieldCamera): void {
  const { objective, order } = frame;
  const { columns, rows } = roster.matchInfo;
  if (order.kind === OrderKind.Attack) {
    const at = camera.toScene(order.at);
    painter.stroke(oval(at, 0.5 * cell, 0.25 * cell), gold, 3, 0.9);
    painter.stroke(polyline(at, shifted(at, 0, -cell)), ink, 3);
    painter.fill(
      polyline(shifted(at, 1, -cell), shifted(at, 0.6 * cell, -0.8 * cell), shifted(at, 1, -0.6 * cell)),
      gold,
    );
  }
  if (roster.goal === Goal.Rout) return;
  for (const [side, x] of (roster.goal === Goal.Rescue ? [1.5, columns - 1.5] : []).entries())
    painter.drawSprite(
      side === 0 ? "home-calabash" : "home-monsters",
      camera.toScene({ x, y: rows / 2 }),
      1.9 * cell,
      { anchor: 0.7 },
    );
  const at = camera.toScene(objective.at);
  const radius = (roster.scenario?.radius ?? 0) * cell;
  const colour = sideColours.value[objective.holder];
  if (colour) painter.fill(oval(at, radius), colour, 0.16);
  painter.stroke(oval(at, radius), colour ?? "#fff", 3, 0.9, colour ? [] : [10, 10]);
  if (objective.lock <= 0) return;
  const left = new Path2D();
  left.arc(at.x, at.y, 1.1 * cell, 0, 2 * Math.PI * objective.lock);
  painter.stroke(left, ink, 8, 0.6);
  painter.stroke(left, gold, 5);
}
