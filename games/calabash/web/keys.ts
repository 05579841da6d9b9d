import { device } from "#web/engine/input/device";
import type { PadButton } from "#web/engine/input/gamepad";
import { Bindings } from "#web/engine/input/keyboard";

const defaultKeys = {
  up: "KeyW",
  left: "KeyA",
  down: "KeyS",
  right: "KeyD",
  skill: "KeyF",
  secondSkill: "KeyR",
  dodge: "ShiftLeft",
  previous: "KeyQ",
  next: "KeyE",
  shoot: "Space",
  gather: "KeyZ",
  hold: "KeyX",
  attack: "KeyC",
  unit1: "Digit1",
  unit2: "Digit2",
  unit3: "Digit3",
  unit4: "Digit4",
  unit5: "Digit5",
  unit6: "Digit6",
  unit7: "Digit7",
  unit8: "Digit8",
  unit9: "Digit9",
};

export type KeyAction = keyof typeof defaultKeys;
export const keys = new Bindings("calabash", defaultKeys);
/** By slot. */
export const skillKeys: KeyAction[] = ["skill", "secondSkill"];
/** By index in the squad. */
export const unitKeys = keys.actions.filter((action) => action.startsWith("unit"));
/** In the order of `OrderKind`, from its first order. */
export const orderKeys = ["gather", "hold", "attack"] as const satisfies KeyAction[];

export const padButtons: Partial<Record<KeyAction, PadButton>> = {
  skill: "RB",
  secondSkill: "RT",
  dodge: "A",
  shoot: "X",
  next: "LB",
  gather: "Left",
  hold: "Down",
  attack: "Right",
};

/** For the device in use. Touch has none. */
export function labelOf(action: KeyAction): string | undefined {
  if (device.value === "touch") return undefined;
  return device.value === "gamepad" ? padButtons[action] : keys.label(action);
}
