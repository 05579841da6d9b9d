import { signal } from "@preact/signals";

type Device = "keyboard" | "touch" | "gamepad";

/** What the player used last. Prompts and on-screen controls follow it. */
export const device = signal<Device>(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");

const notePointer = (event: PointerEvent): void => {
  device.value = event.pointerType === "mouse" ? "keyboard" : "touch";
};
window.addEventListener("pointerdown", notePointer, { capture: true });
window.addEventListener("keydown", (event) => {
  // A phone's on-screen keyboard sends key events too.
  if (!(event.target instanceof HTMLInputElement)) device.value = "keyboard";
});
