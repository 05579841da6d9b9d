// What this browser remembers of how its player plays.

import { computed, signal } from "@preact/signals";
import { stored } from "#web/base/stored";
import { type FloorInfo, isModern } from "./wire";

export const learnt = stored<string[]>("dungeon.lessons", []);
/** The menu's "one press turns and steps". Null until it has been touched. */
export const stepChoice = stored<boolean | null>("dungeon.step", null);
/** Whether the player had learnt no lesson when their first Modern run began. */
const beganAsNewcomer = stored<boolean | null>("dungeon.newcomer", null);
const playsModern = signal(true);

export const stepsAtOnce = computed(
  () => stepChoice.value ?? (playsModern.value && (beganAsNewcomer.value ?? learnt.value.length === 0)),
);

export function noteRuleset(floorInfo: FloorInfo): void {
  playsModern.value = isModern(floorInfo);
  if (isModern(floorInfo)) beganAsNewcomer.value ??= learnt.value.length === 0;
}
