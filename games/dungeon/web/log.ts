// Turns a view's events into the lines of the log.

import { t as hud } from "./hud/messages";
import { t } from "./messages";
import { heroName, itemName, speciesName } from "./names";
import {
  actorOf,
  EventKind,
  type FloorInfo,
  type GameEvent,
  heroNumbered,
  ItemKind,
  type View,
} from "./wire";

export interface Line {
  id: number;
  text: string;
  kind: string;
}

let linesWritten = 0;

/** These read the same whoever caused them. */
const forEverybody = [
  EventKind.Descended,
  EventKind.Unsealed,
  EventKind.Split,
  EventKind.Summoned,
  EventKind.Plunged,
  EventKind.Slammed,
  EventKind.Enraged,
  EventKind.Grew,
  EventKind.Restored,
  EventKind.Shouted,
  EventKind.Robbed,
  EventKind.Identified,
  EventKind.Unbarred,
  EventKind.Found,
];

/** The event's name, with a suffix where its subject or amount changes the wording. */
function nameOf({ kind, subject, amount }: GameEvent, floorInfo: FloorInfo, view: View): string {
  const variants: Partial<Record<EventKind, boolean>> = {
    [EventKind.Cast]: floorInfo.items[subject]?.kind !== ItemKind.Spell,
    [EventKind.Found]: subject < 0,
    [EventKind.Blinked]: subject < 0,
    [EventKind.Brink]: amount === 1,
    [EventKind.PackFull]: amount === 1,
    [EventKind.Gave]: amount === view.hero.number,
  };
  return EventKind[kind] + (variants[kind] ? ".other" : "");
}

function keyOf(event: GameEvent, actor: number, floorInfo: FloorInfo, view: View): string {
  const name = nameOf(event, floorInfo, view);
  if (actor === view.hero.number || forEverybody.includes(event.kind)) return `log.${name}`;
  if (actor >= 0) return `friend.${name}`;
  return [EventKind.Dealt, EventKind.Healed].includes(event.kind) ? `world.${name}` : `log.${name}`;
}

export function linesOf(view: View, floorInfo: FloorInfo): Line[] {
  return view.events.flatMap((event, i) => {
    const { kind, amount, subject } = event;
    const actor = actorOf(view, i);
    const key = keyOf(event, actor, floorInfo, view);
    const values = {
      amount,
      mob: speciesName(floorInfo, subject),
      item: itemName(floorInfo.items[subject]),
      name: heroName(floorInfo, heroNumbered(view, actor)),
      receiver: heroName(floorInfo, heroNumbered(view, amount)),
    };
    const text = [t, hud].map(({ named }) => named(key, values)).find((words) => words !== key);
    return text ? [{ id: ++linesWritten, text, kind: EventKind[kind].toLowerCase() }] : [];
  });
}

/** The log keeps only the latest warning of each kind. */
export function isWarning({ kind }: Line): boolean {
  return ["danger", "noway", "explored", "waiting", "locked", "barred", "brink", "unbarred"].includes(kind);
}
