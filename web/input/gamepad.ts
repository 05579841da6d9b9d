import { device, type Vector } from "./device";

/** In the order of the standard mapping. */
const buttons = [
  "A",
  "B",
  "X",
  "Y",
  "LB",
  "RB",
  "LT",
  "RT",
  "Back",
  "Start",
  "LS",
  "RS",
  "Up",
  "Down",
  "Left",
  "Right",
] as const;
export type PadButton = (typeof buttons)[number];

interface PadState {
  left: Vector;
  right: Vector;
  held: ReadonlySet<PadButton>;
  /** Since the last poll. */
  pressed: PadButton[];
}

const deadZone = 0.25;

function stick(x = 0, y = 0): Vector {
  return Math.hypot(x, y) < deadZone ? { x: 0, y: 0 } : { x, y };
}

const firstPad = (): Gamepad | null | undefined => navigator.getGamepads?.().find((one) => one?.connected);

/** It leaves `device` as it is, since the game in play may have no use for a gamepad. */
export function isHeldOnPad(button: PadButton): boolean {
  return firstPad()?.buttons[buttons.indexOf(button)]?.pressed === true;
}

export class Pad {
  private held: ReadonlySet<PadButton> = new Set();

  /** Undefined unless a gamepad is what the player is using. */
  poll(): PadState | undefined {
    const pad = firstPad();
    if (!pad) return undefined;
    const held = new Set(buttons.filter((_, index) => pad.buttons[index]?.pressed));
    const pressed = [...held].filter((button) => !this.held.has(button));
    this.held = held;
    const [left, right] = [stick(pad.axes[0], pad.axes[1]), stick(pad.axes[2], pad.axes[3])];
    if (pressed.length > 0 || [left, right].some(({ x, y }) => x !== 0 || y !== 0)) device.value = "gamepad";
    return device.peek() === "gamepad" ? { left, right, held, pressed } : undefined;
  }
}
