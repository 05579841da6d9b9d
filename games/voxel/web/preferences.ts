import { signal } from "@preact/signals";
import { stored } from "#web/base/stored";
import { Bindings } from "#web/engine/input/keyboard";

export const viewDistance = stored("voxel.viewDistance", 8);
export const showsHorizon = stored("voxel.horizon", true);
/** Shadows and reflections, which need a graphics card. */
export const showsEffects = stored("voxel.effects", true);
/** What the host allows. */
export const furthestView = signal(16);
/** Whether the browser has given us Ctrl with the movement keys, which it does only in full screen. */
export const keyboardLocked = signal(false);

const defaultKeys = {
  forward: "KeyW",
  left: "KeyA",
  back: "KeyS",
  right: "KeyD",
  rise: "Space",
  sink: "ShiftLeft",
  inventory: "KeyE",
  tools: "KeyT",
  undo: "KeyZ",
  redo: "KeyY",
  mark: "KeyB",
  unmark: "KeyX",
  fill: "KeyF",
  replace: "KeyR",
  copy: "KeyC",
  paste: "KeyV",
  moveBox: "KeyN",
  home: "KeyH",
  map: "KeyM",
  clips: "KeyL",
  plots: "KeyP",
  history: "KeyJ",
  battle: "KeyG",
  hide: "F1",
  photo: "F2",
  stats: "F3",
  pasteLeft: "ArrowLeft",
  pasteAway: "ArrowUp",
  pasteNearer: "ArrowDown",
  pasteRight: "ArrowRight",
  pasteUp: "PageUp",
  pasteDown: "PageDown",
};
export type KeyAction = keyof typeof defaultKeys;
export const keys = new Bindings<KeyAction>("voxel", defaultKeys);

interface LockingKeyboard {
  lock?(codes: string[]): Promise<void>;
}

export async function goFullScreen(): Promise<void> {
  await document.documentElement.requestFullscreen();
  const { keyboard } = navigator as { keyboard?: LockingKeyboard };
  await keyboard?.lock?.(keys.actions.map((action) => keys.code(action)));
  keyboardLocked.value = keyboard?.lock !== undefined;
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) keyboardLocked.value = false;
});
