// Pointer gestures on a board. The wheel or a pinch zooms, and a drag pans unless the listener takes it as a stroke.

import type { Vector } from "#web/base/vector";
import type { Cell } from "../client";
import type { BoardCamera } from "./camera";

/** `point` is in the board's px, as orders take it. Beside the board there is neither a cell nor a point. */
export interface BoardListener {
  /** Only a mouse hovers. */
  hover?(cell: Cell | undefined, point: Vector | undefined): void;
  tap?(cell: Cell | undefined, event: PointerEvent, point: Vector | undefined): void;
  /** Takes over the drags of one finger or the main button. */
  stroke?(cell: Cell, begins: boolean): void;
  cancel?(): void;
}

const tapSlackPx = 10;
const wheelPxPerDoubling = 400;

const apart = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

export function watchBoard(
  element: HTMLElement,
  camera: BoardCamera,
  listener: BoardListener,
  signal: AbortSignal,
): void {
  const down = new Map<number, Vector>();
  let pressedAt: Vector | undefined;
  let stroking = false;
  let hasStroked = false;
  /** Where a finger's stroke begins, once it is clear that no second finger is coming for a pinch. */
  let pendingStroke: Vector | undefined;

  const locate = (event: MouseEvent): Vector => {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  // A drag may start beside the board, so its stroke begins with the first cell that it reaches.
  const strokeAt = (point: Vector): void => {
    const cell = camera.cellAt(point);
    if (!cell) return;
    listener.stroke?.(cell, !hasStroked);
    hasStroked = true;
  };

  const beginStroke = (): void => {
    if (pendingStroke) strokeAt(pendingStroke);
    pendingStroke = undefined;
  };

  const press = (event: PointerEvent): void => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, locate(event));
    pressedAt = down.size === 1 && event.button === 0 ? locate(event) : undefined;
    stroking = pressedAt !== undefined && listener.stroke !== undefined;
    hasStroked = false;
    pendingStroke = stroking ? pressedAt : undefined;
    if (event.pointerType !== "touch") beginStroke();
  };

  const move = (event: PointerEvent): void => {
    const point = locate(event);
    if (event.pointerType === "mouse") listener.hover?.(camera.cellAt(point), camera.pointAt(point));
    const before = pendingStroke ?? down.get(event.pointerId);
    if (!before || !down.has(event.pointerId)) return;
    down.set(event.pointerId, point);
    if (pressedAt && apart(point, pressedAt) > tapSlackPx) pressedAt = undefined;
    if (pendingStroke && pressedAt) return;
    if (stroking) {
      beginStroke();
      // A fast drag crosses several tiles between two events.
      const parts = Math.ceil((4 * apart(point, before)) / (camera.board.tileSize * camera.scale));
      for (let part = 1; part <= parts; ++part) {
        const share = part / parts;
        strokeAt({ x: before.x + (point.x - before.x) * share, y: before.y + (point.y - before.y) * share });
      }
    } else if (!pressedAt) {
      const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        const between = { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 };
        camera.zoom(apart(point, other) / Math.max(1, apart(before, other)), between);
      }
      camera.pan({ x: (point.x - before.x) / down.size, y: (point.y - before.y) / down.size });
    }
  };

  const release = (event: PointerEvent): void => {
    down.delete(event.pointerId);
    if (pressedAt && event.type === "pointerup") {
      beginStroke();
      listener.tap?.(camera.cellAt(locate(event)), event, camera.pointAt(locate(event)));
    }
    pressedAt = pendingStroke = undefined;
    stroking = false;
  };

  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoom(2 ** (-event.deltaY / wheelPxPerDoubling), locate(event));
  };

  const menu = (event: MouseEvent): void => {
    event.preventDefault();
    listener.cancel?.();
  };

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", release, { signal });
  element.addEventListener("pointercancel", release, { signal });
  element.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && listener.hover?.(undefined, undefined),
    { signal },
  );
  element.addEventListener("wheel", wheel, { signal, passive: false });
  element.addEventListener("contextmenu", menu, { signal });
}
