import type { JSX } from "preact";

/**
 * Acts on pointerdown, since a second finger fires no click while the first is on the stick, and on a click by
 * keyboard.
 */
export function pressed(act: () => void): JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  return { onPointerDown: act, onClick: (event) => event.detail === 0 && act() };
}
