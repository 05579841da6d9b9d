import type { Vector } from "#web/base/vector";
import { Bindings, type HeldKeys, watchKeys } from "#web/engine/input/keyboard";
import type { Client } from "./client";
import type { Presenter } from "./presenter";
import { hasBegun } from "./roster";

const defaultKeys = {
  up: "KeyW",
  left: "KeyA",
  down: "KeyS",
  right: "KeyD",
  skill: "KeyF",
  secondSkill: "KeyR",
  previous: "KeyQ",
  next: "KeyE",
  shoot: "Space",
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

const stickDeadZone = 0.35;
const still = { x: 0, y: 0 };

/** Turns keyboard, pointer and touch input into commands. */
export class Controls {
  /** The touch stick's tilt. */
  tilt: Vector = still;
  private readonly held: HeldKeys<KeyAction>;

  constructor(
    readonly client: Client,
    private readonly presenter: Presenter,
    until: AbortSignal,
  ) {
    this.held = watchKeys(keys, (action) => this.press(action), until);
    const { scene } = presenter;
    const point = (event: PointerEvent): number | undefined =>
      this.canControl() ? scene.unitAt({ x: event.clientX, y: event.clientY }) : undefined;
    const choose = (event: PointerEvent): void => {
      const unit = point(event);
      if (unit !== undefined) client.select(unit);
    };
    const hover = (event: PointerEvent): void => {
      scene.container.style.cursor = point(event) === undefined ? "" : "pointer";
    };
    scene.container.addEventListener("pointerdown", choose, { signal: until });
    scene.container.addEventListener("pointermove", hover, { signal: until });
  }

  /** The walk direction in field coordinates, which may be rotated on screen. */
  walk(): Vector {
    const tilted = Math.hypot(this.tilt.x, this.tilt.y) > stickDeadZone;
    const onScreen = tilted
      ? this.tilt
      : { x: this.held.axis("left", "right"), y: this.held.axis("up", "down") };
    return this.presenter.scene.camera.directionOnField(onScreen);
  }

  private canControl(): boolean {
    const { frame } = this.presenter;
    return frame !== undefined && frame.side >= 0 && hasBegun(frame);
  }

  private press(action: KeyAction): void {
    const hud = this.presenter.hud.peek();
    if (!hud || !this.canControl()) return;
    const unit = hud.roster.squad(hud.side)[unitKeys.indexOf(action)];
    if (unit !== undefined) this.client.select(unit);
    else if (skillKeys.includes(action)) this.client.cast(skillKeys.indexOf(action));
    else if (action === "previous" || action === "next")
      this.client.steerNext({ backward: action === "previous" });
    else if (action === "shoot") this.client.aimAtNearest();
    else this.client.nudge(this.walk());
  }
}
