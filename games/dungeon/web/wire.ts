// The game's messages, as plain objects. See dungeon.fbs.

import { Builder, type ByteBuffer } from "flatbuffers";
import * as fb from "#generated/dungeon_generated";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/base/vector";

export {
  EventKind,
  Facing,
  Ground,
  ItemKind,
  Mood,
  PropKind,
  Prospect,
  Rank,
  TurnState,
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
export type Trait = Plain<fb.TraitT>;
export type Species = Plain<fb.SpeciesT>;
export type Piece = Plain<fb.ImagePieceT>;

export type View = Plain<fb.ViewT, "floorInfo" | "ending" | "failure" | "piece" | "journal">;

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

export const isModern = (floorInfo: FloorInfo): boolean => floorInfo.classes.length > 0;

export const heroNumbered = (view: View, number: number): Hero | undefined =>
  [view.hero, ...view.friends].find((hero) => hero.number === number);

/** The number of the hero whom that event is about, or -1. An older replay has no actors, and one hero. */
export const actorOf = (view: View, event: number): number => view.actors[event] ?? view.hero.number;

export const happenedToHero = (view: View, ...kinds: fb.EventKind[]): boolean =>
  view.events.some(({ kind }, i) => kinds.includes(kind) && actorOf(view, i) === view.hero.number);

/** Whether what is in the slot is cast, rather than used. */
export function isCastable(floorInfo: FloorInfo, hero: Hero, slot = -1): boolean {
  const kind = itemIn(floorInfo, hero, slot)?.kind;
  return (
    floorInfo.slots[slot] === fb.ItemKind.Spell ||
    [fb.ItemKind.Wand, fb.ItemKind.Thrown, fb.ItemKind.Ability].some((each) => each === kind) ||
    hero.aims.some((aim) => aim.slot === slot)
  );
}

/** A lone potion or scroll needs no count, and an empty wand does. */
export function showsCharges({ kind }: Item, charges: number): boolean {
  return (
    kind === fb.ItemKind.Wand ||
    charges > (kind === fb.ItemKind.Thrown || kind === fb.ItemKind.Ability ? 0 : 1)
  );
}
