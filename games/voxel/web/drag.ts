/** What to do with one press of a finger or a mouse button. */
export interface Drag {
  /** In CSS px since the last call. */
  onMove(x: number, y: number): void;
  /** For a press that is let go where it began. Without it, a drag starts at the first pixel. */
  onClick?(): void;
}

/** A press that moves no further than this is a click. */
const clickSlackPx = 4;

/** Follows the latest press on `element` that `start` wants. */
export function watchDrags(
  element: HTMLElement,
  start: (press: PointerEvent) => Drag | undefined,
  until: AbortSignal,
): void {
  let current: { drag: Drag; last: PointerEvent; moved: boolean } | undefined;
  const press = (event: PointerEvent): void => {
    const drag = start(event);
    if (!drag) return;
    current = { drag, last: event, moved: drag.onClick === undefined };
    element.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (current?.last.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - current.last.clientX, event.clientY - current.last.clientY];
    current.moved ||= Math.hypot(x, y) > clickSlackPx;
    if (!current.moved) return;
    current.last = event;
    current.drag.onMove(x, y);
  };
  const end = (event: PointerEvent): void => {
    if (current?.last.pointerId !== event.pointerId) return;
    if (event.type === "pointerup" && !current.moved) current.drag.onClick?.();
    current = undefined;
  };
  const options = { signal: until };
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", move, options);
  for (const type of ["pointerup", "pointercancel"] as const) element.addEventListener(type, end, options);
}
