import type { Vector } from "../../base/vector";
import { device } from "./device";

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
/** A stick or a pedal at rest jitters by less than this. */
const minMove = 0.15;

function stick(x = 0, y = 0): Vector {
  return Math.hypot(x, y) < deadZone ? { x: 0, y: 0 } : { x, y };
}

const isStandard = (pad: Gamepad): boolean => pad.mapping === "standard";

/** Pedals or a wheel may be plugged in beside the gamepad. */
function bestPad(): Gamepad | undefined {
  const pads = [...(navigator.getGamepads?.() ?? [])].filter(
    (one): one is Gamepad => one?.connected === true,
  );
  return pads.find(isStandard) ?? pads[0];
}

/**
 * It leaves `device` as it is, since the game in play may have no use for a gamepad. Only the standard mapping
 * counts: in another, that button may be a switch that is always on.
 */
export function isHeldOnPad(button: PadButton): boolean {
  const pad = bestPad();
  return pad !== undefined && isStandard(pad) && pad.buttons[buttons.indexOf(button)]?.pressed === true;
}

/** Only a change of input makes the gamepad the device in use: pedals rest at the end of their axes. */
export class GamepadReader {
  /** `sticks` is where each was when it last moved, so that a slow push adds up. */
  private last: { index: number; held: ReadonlySet<PadButton>; sticks: Vector[] } | undefined;

  /** Undefined unless a gamepad is what the player is using. */
  poll(): PadState | undefined {
    const pad = bestPad();
    if (pad?.index !== this.last?.index) this.last = undefined;
    if (!pad) return undefined;
    const held = new Set(buttons.filter((_, index) => pad.buttons[index]?.pressed));
    const [left, right] = [stick(pad.axes[0], pad.axes[1]), stick(pad.axes[2], pad.axes[3])];
    this.last ??= { index: pad.index, held, sticks: [left, right] };
    const { last } = this;
    const pressed = [...held].filter((button) => !last.held.has(button));
    last.held = held;
    if (pressed.length > 0) device.value = "gamepad";
    for (const [side, now] of [left, right].entries()) {
      const before = last.sticks[side] ?? now;
      if (Math.hypot(now.x - before.x, now.y - before.y) < minMove) continue;
      last.sticks[side] = now;
      if (now.x !== 0 || now.y !== 0) device.value = "gamepad";
    }
    return device.peek() === "gamepad" ? { left, right, held, pressed } : undefined;
  }
}
