import type { MatchLink } from "#web/engine/game";
import { Bindings, watchKeys } from "#web/engine/input/keyboard";
import { extent } from "./court";

export const bindings = new Bindings("paddles", { left: "ArrowLeft", right: "ArrowRight" });

/** See ../paddles.fbs. */
const stop = -128;

/** Returns a function, to call each frame, that sends the input if it has changed. */
export function watchControls(canvas: HTMLCanvasElement, link: MatchLink, signal: AbortSignal): () => void {
  let pointed = stop;
  const point = (event: PointerEvent): void => {
    const x = ((2 * event.offsetX) / canvas.clientWidth - 1) * extent;
    if (event.buttons > 0) pointed = Math.round(100 * Math.max(-1, Math.min(1, x)));
  };
  canvas.addEventListener("pointerdown", point, { signal });
  canvas.addEventListener("pointermove", point, { signal });
  const forgetPointer = (): void => {
    pointed = stop;
  };
  const keys = watchKeys(bindings, forgetPointer, signal);

  let sent = stop;
  return () => {
    const target = 100 * keys.axis("left", "right") || pointed;
    if (target !== sent) link.send(Uint8Array.of(target));
    sent = target;
  };
}
