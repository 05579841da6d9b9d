// A game draws every frame, but its HUD is Preact, which renders whenever a signal is assigned a new object.
// So each frame builds the HUD's state, rounded to what the HUD can show, and publishes it only if it differs.

import type { Signal } from "@preact/signals";

type Fields = Record<string, unknown>;

/** Structural equality of primitives, arrays and objects. It cannot see inside a Map or a Set. */
function equal(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  for (const key in a) if (!equal((a as Fields)[key], (b as Fields)[key])) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/**
 * Assigns `next` to `state` unless the two are structurally equal. Do not modify `next` afterwards.
 * A part that stays the same object from frame to frame, such as the match info, is not looked into.
 */
export function publishIfChanged<State>(state: Signal<State>, next: State): void {
  if (!equal(state.peek(), next)) state.value = next;
}
