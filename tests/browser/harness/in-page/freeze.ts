// Holds the page in one state while the layout test resizes it. Frames, long timers, long animations and the game's
// messages wait. The room's own messages still arrive, so the page answers the host's pings and stays connected.

const { requestAnimationFrame: nextFrame, setTimeout: later } = window;
const shellChannel = 0;
/** Anything shorter is part of showing the state. Anything longer would end it, as a toast's timer does. */
const longTimerMs = 1000;
const longAnimationMs = 2000;

let frozen = false;
const waiting = { frames: [] as FrameRequestCallback[], work: [] as (() => void)[] };
const paused = new Set<Animation>();

function runUnlessFrozen(work: () => void): void {
  if (frozen) waiting.work.push(work);
  else work();
}

export function installFreezing(): void {
  window.requestAnimationFrame = (draw) =>
    nextFrame((now) => (frozen ? waiting.frames.push(draw) : draw(now)));

  // A timer that is due is set again, so that it can still be cleared.
  const timers = new Map<number, number>();
  const { clearTimeout: cancel } = window;
  window.setTimeout = ((work: () => void, ms = 0) => {
    if (ms < longTimerMs) return later(work, ms);
    const fire = (): void => {
      if (frozen) timers.set(id, later(fire, longTimerMs));
      else work();
    };
    const id = later(fire, ms);
    return id;
  }) as typeof setTimeout;
  window.clearTimeout = (id) => cancel(timers.get(id as number) ?? id);

  const onMessage = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(receive: (event: MessageEvent) => void) {
      onMessage?.set?.call(this, (event: MessageEvent) => {
        if (new Uint8Array(event.data).at(-1) === shellChannel) receive(event);
        else runUnlessFrozen(() => receive(event));
      });
    },
  });
}

/** Without a graphics card, WebGL's pixels are most of a frame's cost, and no check looks at them. */
export function skipWebGlDrawing(): void {
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
}

/** Completes the animations that bring things in, and pauses those that will take them away. */
export function settleAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running") continue;
    if (Number(animation.effect?.getComputedTiming().endTime) <= longAnimationMs) animation.finish();
    else paused.add(animation);
  }
  for (const animation of paused) animation.pause();
}

export function freeze(): void {
  frozen = true;
  settleAnimations();
}

/** Waits for the browser to report a new size, and then lets the game draw one frame at it. */
export async function drawOneFrame(): Promise<void> {
  const now = await new Promise<number>((done) => nextFrame(done));
  // Resize observers run after a frame's callbacks.
  await new Promise((done) => later(done));
  for (const draw of waiting.frames.splice(0)) draw(now);
}

export function thaw(): void {
  frozen = false;
  for (const animation of paused) if (animation.playState === "paused") animation.play();
  paused.clear();
  for (const work of waiting.work.splice(0)) work();
  for (const draw of waiting.frames.splice(0)) nextFrame(draw);
}
