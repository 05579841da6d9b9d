import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const shownForMs = 4500;
const current = signal<{ text: string } | undefined>(undefined);

export function toast(text: string): void {
  const mine = { text };
  current.value = mine;
  setTimeout(() => {
    if (current.value === mine) current.value = undefined;
  }, shownForMs);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function toastError(error: unknown): void {
  toast(messageOf(error));
}

/** Without popovers nothing can be drawn over a modal dialog, so each dialog shows the toasts itself. */
export const hasPopovers = "togglePopover" in HTMLElement.prototype;

export function Toasts(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const shown = current.value;
  // As a popover it is drawn above any open dialog.
  useLayoutEffect(() => {
    if (!hasPopovers) return;
    box.current?.togglePopover(false);
    box.current?.togglePopover(shown !== undefined);
  }, [shown]);
  return (
    <div ref={box} class="toast" popover={hasPopovers ? "manual" : undefined} role="status">
      {shown?.text}
    </div>
  );
}
