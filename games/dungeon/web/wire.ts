// The game's messages, as plain objects. See dungeon.fbs.

import { Builder, type ByteBuffer } from "flatbuffers";
import * as fb from "#generated/dungeon_generated";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/base/vector";

export {
  EventKind,
  Facing,
  ItemKind,
  Mood,
  PropKind,
  Prospect,
  Rank,
  Verb,
} from "#generated/dungeon_generated";

export type FloorInfo = Plain<fb.FloorInfoT>;
export type Layer = Plain<fb.LayerT>;
export type Item = Plain<fb.ItemT>;
export type Hero = Plain<fb.HeroT>;
export type Mob = Plain<fb.MobT>;
export type Blow = Plain<fb.BlowT>;
export type GameEvent = Plain<fb.EventT>;
export type Ending = Plain<fb.EndingT>;
export type Piece = Plain<fb.ImagePieceT>;

export type View = Plain<fb.ViewT, "floorInfo" | "ending" | "failure" | "piece">;

export const plainLayer = new fb.LayerT() as unknown as Layer;

export type Send = (verb: fb.Verb, slot?: number, cell?: Vector) => void;

export function unpackView(table: ByteBuffer): View {
  return fb.View.getRootAsView(table).unpack() as unknown as View;
}

export function writeOrder(verb: fb.Verb, slot = 0, { x, y }: Vector = { x: 0, y: 0 }): Uint8Array {
  const builder = new Builder(fb.Order.sizeOf());
  fb.Order.createOrder(builder, verb, slot, x, y);
  return builder.dataBuffer().bytes().slice(-fb.Order.sizeOf());
}

export const sameCell = (a: Vector, b: Vector | undefined): boolean => a.x === b?.x && a.y === b.y;

export const ahead: Record<fb.Facing, Vector> = {
  [fb.Facing.Up]: { x: 0, y: -1 },
  [fb.Facing.Right]: { x: 1, y: 0 },
  [fb.Facing.Down]: { x: 0, y: 1 },
  [fb.Facing.Left]: { x: -1, y: 0 },
};

export function slotsOf(floorInfo: FloorInfo, kind: fb.ItemKind): number[] {
  return floorInfo.slots.flatMap((takes, slot) => (takes === kind ? [slot] : []));
}

export function itemIn(floorInfo: FloorInfo, hero: Hero, slot: number | undefined): Item | undefined {
  return floorInfo.items[hero.slots[slot ?? -1] ?? -1];
}
