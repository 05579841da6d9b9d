import { signal } from "@preact/signals";
import { OrderKind, Pointing } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { GamepadReader } from "#web/engine/input/gamepad";
import { type HeldKeys, watchKeys } from "#web/engine/input/keyboard";
import type { Client } from "./client";
import { type KeyAction, keys, orderKeys, padButtons, skillKeys, unitKeys } from "./keys";
import type { Presenter } from "./presenter";
import { hasBegun } from "./roster";

const stickDeadZone = 0.35;
/** A skill's key that is let go sooner than this aims itself. */
const tapMs = 200;
const still = { x: 0, y: 0 };

const isTilted = ({ x, y }: Vector): boolean => Math.hypot(x, y) > stickDeadZone;

/** A skill whose key or button is down. Letting go casts it. */
interface HeldSkill {
  slot: number;
  since: number;
  by: "keyboard" | "touch" | "gamepad";
  tilt: Vector;
}

/** Turns keyboard, pointer, touch and gamepad input into commands. */
export class Controls {
  /** The touch stick's tilt. */
  tilt: Vector = still;
  /** The next press on the field is where the squad is to attack. */
  readonly isPlacingOrder = signal(false);
  private readonly held: HeldKeys<KeyAction>;
  private readonly pad = new GamepadReader();
  private sticks = { left: still, right: still };
  private mouse: Vector | undefined;
  private skill: HeldSkill | undefined;

  constructor(
    readonly client: Client,
    private readonly presenter: Presenter,
    until: AbortSignal,
  ) {
    // Before `watchKeys` lets the key go.
    window.addEventListener("keyup", (event) => this.releaseKey(event), { signal: until });
    this.held = watchKeys(keys, (action) => this.press(action), until);
    const { scene } = presenter;
    const unitAt = ({ clientX: x, clientY: y }: PointerEvent): number | undefined =>
      this.canControl() ? scene.unitAt({ x, y }) : undefined;
    const choose = (event: PointerEvent): void => {
      const unit = unitAt(event);
      if (this.isPlacingOrder.value) this.orderAttack({ x: event.clientX, y: event.clientY });
      else if (unit !== undefined) client.select(unit);
    };
    const hover = (event: PointerEvent): void => {
      if (event.pointerType === "mouse") this.mouse = { x: event.clientX, y: event.clientY };
      const cursor = unitAt(event) === undefined ? "" : "pointer";
      scene.container.style.cursor = this.skill || this.isPlacingOrder.value ? "crosshair" : cursor;
    };
    scene.container.addEventListener("pointerdown", choose, { signal: until });
    window.addEventListener("pointermove", hover, { signal: until });
  }

  /** Once a frame. */
  update(): void {
    this.readPad();
    this.client.setWalk(this.walk());
    if (!this.canControl()) return;
    // A key is let go without an event when the window loses focus.
    if (this.skill?.by === "keyboard" && !this.held.has(skillKeys[this.skill.slot] as KeyAction))
      this.cancelSkill();
    this.pointSkill(performance.now());
    this.client.hold(this.skill?.slot);
  }

  holdSkill(slot: number, by: HeldSkill["by"]): void {
    this.skill = { slot, by, since: performance.now(), tilt: still };
  }

  /** `tilt` is on the screen, and its length is a share of the skill's range. */
  dragSkill(tilt: Vector): void {
    if (this.skill) this.skill.tilt = tilt;
  }

  releaseSkill(now = performance.now()): void {
    if (!this.skill || !this.canControl()) return;
    this.pointSkill(now);
    this.client.cast(this.skill.slot);
    this.cancelSkill();
  }

  cancelSkill(): void {
    this.skill = undefined;
  }

  dodge(): void {
    this.cancelSkill();
    this.client.dodge(this.walk());
  }

  /** From a button. An attack then needs its place, unless it is being called off. */
  order(kind: OrderKind): void {
    const attacks = kind === OrderKind.Attack;
    const callsOff = attacks && this.presenter.frame?.order.kind === kind;
    this.isPlacingOrder.value = attacks && !callsOff && !this.isPlacingOrder.value;
    if (!attacks || callsOff) this.client.giveOrder(callsOff ? OrderKind.None : kind);
  }

  private orderAttack(onPage: Vector | undefined): void {
    this.isPlacingOrder.value = false;
    this.point(onPage, this.sticks.right);
    this.client.giveOrder(OrderKind.Attack);
  }

  private point(onPage: Vector | undefined, tilt: Vector): void {
    const { scene } = this.presenter;
    if (onPage) this.client.point(Pointing.Place, scene.onField(onPage));
    else if (tilt.x === 0 && tilt.y === 0) this.client.point(Pointing.None);
    else this.client.point(Pointing.Tilt, scene.camera.directionOnField(tilt));
  }

  private pointSkill(now: number): void {
    if (!this.skill) return;
    const { by, since, tilt } = this.skill;
    this.point(by === "keyboard" && now - since > tapMs ? this.mouse : undefined, tilt);
  }

  /** The walk direction in field coordinates, which may be rotated on screen. */
  private walk(): Vector {
    const byKeys = { x: this.held.axis("left", "right"), y: this.held.axis("up", "down") };
    return this.presenter.scene.camera.directionOnField(
      [this.tilt, this.sticks.left].find(isTilted) ?? byKeys,
    );
  }

  private canControl(): boolean {
    const { frame } = this.presenter;
    return frame !== undefined && frame.side >= 0 && hasBegun(frame);
  }

  private readPad(): void {
    const { left = still, right = still, held, pressed = [] } = this.pad.poll() ?? {};
    this.sticks = { left, right };
    if (!this.canControl() && pressed.includes("A")) this.presenter.live?.choices.toggleReady();
    for (const action of keys.actions) {
      if (pressed.some((button) => button === padButtons[action])) this.press(action);
    }
    if (this.skill?.by !== "gamepad") return;
    const button = padButtons[skillKeys[this.skill.slot] as KeyAction];
    if (button && held?.has(button)) this.dragSkill(right);
    else this.releaseSkill();
  }

  private releaseKey({ code, timeStamp }: KeyboardEvent): void {
    if (this.skill?.by === "keyboard" && keys.actionOf(code) === skillKeys[this.skill.slot])
      this.releaseSkill(timeStamp);
  }

  private press(action: KeyAction): void {
    const hud = this.presenter.hud.peek();
    if (!hud || !this.canControl()) return;
    const byPad = device.peek() === "gamepad";
    const unit = hud.roster.squad(hud.side)[unitKeys.indexOf(action)];
    if (unit !== undefined) this.client.select(unit);
    else if (skillKeys.includes(action))
      this.holdSkill(skillKeys.indexOf(action), byPad ? "gamepad" : "keyboard");
    else if (action === "previous" || action === "next")
      this.client.steerNext({ backward: action === "previous" });
    else if (action === "shoot") this.client.aimAtNearest();
    else if (action === "dodge") this.dodge();
    else if (action === "attack") this.orderAttack(byPad ? undefined : this.mouse);
    else if (action === "gather" || action === "hold") this.order(1 + orderKeys.indexOf(action));
    else this.client.nudge(this.walk());
  }
}
