import { signal } from "@preact/signals";
import { Air, ItemKind } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { GamepadReader, type PadButton } from "#web/engine/input/gamepad";
import { Bindings, type HeldKeys, watchKeys } from "#web/engine/input/keyboard";
import { baseOf } from "#web/engine/looks";
import { Action, type Client, type Hud, type Intent, type MatchInfo } from "./client";

const defaultKeys = {
  up: "KeyW",
  left: "KeyA",
  down: "KeyS",
  right: "KeyD",
  interact: "KeyF",
  reload: "KeyR",
  firstGun: "Digit1",
  secondGun: "Digit2",
  melee: "Digit3",
  bandage: "Digit4",
  medkit: "Digit5",
  boost: "Digit6",
  frag: "KeyE",
  impact: "KeyZ",
  firebomb: "KeyB",
  smoke: "KeyX",
  drop: "KeyG",
  map: "KeyM",
  ping: "KeyQ",
  emote: "KeyC",
  watchNext: "Space",
};
export type KeyAction = keyof typeof defaultKeys;
export const keys = new Bindings<KeyAction>("royale", defaultKeys);
export const slotKeys = ["firstGun", "secondGun", "melee"] as const;

type Item = MatchInfo["items"][number];
const itemKeys = ["bandage", "medkit", "frag", "impact", "firebomb", "smoke"] as const;

/** A key is for its item, and for any that a pack has based on that. */
export const keyFor = ({ id, kind }: Item): KeyAction | undefined =>
  kind === ItemKind.Boost ? "boost" : itemKeys.find((key) => key === baseOf("items", id));

type Press = KeyAction | "previous" | "next" | "cheer";
export const padButtons: Partial<Record<PadButton, Press>> = {
  A: "interact",
  X: "reload",
  B: "ping",
  Y: "map",
  LB: "previous",
  RB: "next",
  LT: "frag",
  RS: "smoke",
  Back: "boost",
  Left: "bandage",
  Right: "medkit",
  Down: "drop",
  Up: "cheer",
};

/** The presses that always send the same action and argument. */
const fixedActions: Partial<Record<Press, [Action, number?]>> = {
  interact: [Action.Interact],
  reload: [Action.Reload],
  firstGun: [Action.Hold, 0],
  secondGun: [Action.Hold, 1],
  melee: [Action.Hold, 2],
  previous: [Action.Cycle, 0],
  next: [Action.Cycle, 1],
  cheer: [Action.Emote, 1],
  watchNext: [Action.WatchNext],
};

/** How far a thumb pushes the aiming stick before it fires. */
const firingTilt = 0.8;
/** The world distance at which a stick aims: a grenade or a ping lands there. */
const stickReach = 520;
const wheelPauseMs = 140;
const still = { x: 0, y: 0 };

const size = ({ x, y }: Vector): number => Math.hypot(x, y);

/** What the controls need to know about the current frame and camera. */
interface ViewContext {
  matchInfo(): MatchInfo | undefined;
  hud(): Hud | undefined;
  /** Where the player is drawn, in CSS px. */
  playerOnScreen(): Vector;
  toWorld(point: Vector): Vector;
  /** CSS px per world unit. */
  scale(): number;
}

/** Turns keyboard, mouse, touch and gamepad into intents and actions. */
export class Controls {
  readonly overlay = signal<"map" | "emotes" | undefined>(undefined);
  readonly sticks = { move: still, aim: still };

  private readonly held: HeldKeys<KeyAction>;
  private readonly pad = new GamepadReader();
  private pointer: Vector = { x: innerWidth, y: innerHeight / 2 };
  private stickAim: Vector = { x: 1, y: 0 };
  private mouseDown = false;
  private clicked = false;
  private wheeledAt = 0;

  constructor(
    private readonly client: Client,
    canvas: HTMLElement,
    private readonly view: ViewContext,
    until: AbortSignal,
  ) {
    this.held = watchKeys(keys, (action) => this.press(action), until);
    const options = { signal: until };
    window.addEventListener("pointermove", (event) => this.track(event), options);
    canvas.addEventListener("mousedown", (event) => this.click(event), options);
    canvas.addEventListener("wheel", (event) => this.wheel(event), { ...options, passive: true });
    window.addEventListener("mouseup", (event) => event.button === 0 && this.releaseHeld(), options);
    window.addEventListener("blur", () => this.releaseHeld(), options);
    document.addEventListener("keydown", (event) => this.escape(event), options);
  }

  act(action: Action, argument?: number, place?: Vector): void {
    this.client.act(action, argument, place);
  }

  /** A grenade is thrown to the pointer. */
  use(item: number): void {
    this.act(Action.Use, item, this.view.toWorld(this.pointer));
  }

  toggle(overlay: "map" | "emotes"): void {
    this.overlay.value = this.overlay.value === overlay ? undefined : overlay;
  }

  /** Call once a frame. */
  intent(): Intent {
    const pad = this.pad.poll();
    if (pad) {
      for (const button of pad.pressed) this.pressOnPad(button);
      return this.fromSticks(pad.left, pad.right, pad.held.has("RT"));
    }
    if (device.peek() === "touch")
      return this.fromSticks(this.sticks.move, this.sticks.aim, size(this.sticks.aim) >= firingTilt);

    const player = this.view.playerOnScreen();
    const firing = this.mouseDown || this.clicked;
    this.clicked = false;
    return {
      walk: { x: this.held.axis("left", "right"), y: this.held.axis("up", "down") },
      aim: { x: this.pointer.x - player.x, y: this.pointer.y - player.y },
      firing,
    };
  }

  /** With the aiming stick at rest, the player faces the way that they walk. */
  private fromSticks(move: Vector, aim: Vector, firing: boolean): Intent {
    const restingTilt = 0.2;
    const walk = size(move) > restingTilt ? move : still;
    const facing = [aim, firing ? still : walk].find((stick) => size(stick) > restingTilt);
    if (facing) this.stickAim = { x: facing.x / size(facing), y: facing.y / size(facing) };
    const player = this.view.playerOnScreen();
    const ahead = stickReach * this.view.scale();
    this.pointer = { x: player.x + this.stickAim.x * ahead, y: player.y + this.stickAim.y * ahead };
    return { walk, aim: this.stickAim, firing };
  }

  private pressOnPad(button: PadButton): void {
    if (button === "Start") document.querySelector<HTMLElement>(".after-match .primary")?.click();
    if (button === "RB") this.press("watchNext");
    const press = padButtons[button];
    if (press) this.press(press);
  }

  private press(press: Press): void {
    const hud = this.view.hud();
    const item = this.itemFor(press);
    const action = fixedActions[press];
    if (press === "watchNext" && hud?.descent?.air === Air.Aboard) this.act(Action.Follow);
    else if (action) this.act(...action);
    else if (item >= 0) this.use(item);
    else if (press === "drop") this.act(Action.DropGun, hud?.held);
    else if (press === "ping") this.act(Action.Ping, 0, this.view.toWorld(this.pointer));
    else if (press === "map" && hud?.descent?.air !== Air.Aboard) this.toggle("map");
    else if (press === "emote") this.toggle("emotes");
  }

  /** The frag's key also throws any other grenade that hurts, since a gamepad has no button for those. */
  private itemFor(press: Press): number {
    const { items = [], weapons = [] } = this.view.matchInfo() ?? {};
    const find = (isMeant: (item: Item) => boolean): number =>
      items.findIndex((item, place) => isMeant(item) && (this.view.hud()?.carried[place] ?? 0) > 0);
    const own = find((item) => keyFor(item) === press);
    const hurts = ({ kind, weapon }: Item): boolean =>
      kind === ItemKind.Grenade && (weapons[weapon]?.blast ?? 0) > 0;
    return own < 0 && press === "frag" ? find(hurts) : own;
  }

  private track(event: PointerEvent): void {
    if (event.pointerType === "mouse") this.pointer = { x: event.clientX, y: event.clientY };
  }

  private click(event: MouseEvent): void {
    if (event.button === 1) {
      event.preventDefault();
      this.press("ping");
    }
    if (event.button !== 0) return;
    this.mouseDown = true;
    this.clicked = true;
  }

  private releaseHeld(): void {
    this.mouseDown = false;
  }

  /** A touchpad sends a stream of small events for one flick. */
  private wheel(event: WheelEvent): void {
    if (event.deltaY !== 0 && event.timeStamp - this.wheeledAt > wheelPauseMs)
      this.press(event.deltaY > 0 ? "next" : "previous");
    if (Math.abs(event.deltaY) < 50 || event.timeStamp - this.wheeledAt > wheelPauseMs)
      this.wheeledAt = event.timeStamp;
  }

  private escape(event: KeyboardEvent): void {
    if (event.code !== "Escape" || this.overlay.value === undefined) return;
    event.preventDefault();
    this.overlay.value = undefined;
  }
}
