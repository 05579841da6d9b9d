import { signal } from "@preact/signals";
import { Action, BattleVerb } from "#generated/voxel_generated";
import { sensitivity } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { showsDebugOverlay } from "#web/engine/debug/stats";
import { device } from "#web/engine/input/device";
import { HeldKeys, isUiKeyEvent, watchKeys } from "#web/engine/input/keyboard";
import type { Client, Intent } from "./client";
import { type Drag, watchDrags } from "./drag";
import { type KeyAction, keyboardLocked, keys } from "./preferences";

const degreesPerPx = { mouse: 0.13, drag: 0.3 };
const doubleTapMs = 300;
const notchPx = 50;
const repeatMs = 240;
const byMouseButton = [Action.Remove, Action.Pick, Action.Place];

const panelKeys = ["inventory", "tools", "map", "clips", "plots", "history", "battle"] as const;
export type PanelName = (typeof panelKeys)[number] | "sign";
const opensPanel = (action: KeyAction): action is (typeof panelKeys)[number] =>
  panelKeys.some((key) => key === action);

const byKey: Partial<Record<KeyAction, Action>> = {
  undo: Action.Undo,
  redo: Action.Redo,
  mark: Action.MarkCorner,
  unmark: Action.ClearMarks,
  fill: Action.Fill,
  replace: Action.Replace,
  copy: Action.Copy,
  paste: Action.Paste,
  moveBox: Action.Move,
  home: Action.GoHome,
};

/** What the same keys and buttons do while the paste preview shows. */
const whilePasting: Partial<Record<Action, Action>> = {
  [Action.Remove]: Action.CancelPaste,
  [Action.ClearMarks]: Action.CancelPaste,
  [Action.Place]: Action.Paste,
  [Action.PlaceAnyway]: Action.Paste,
  [Action.Replace]: Action.TurnPaste,
  [Action.Fill]: Action.MirrorPaste,
};

/** In blocks: to the right, up and ahead. */
export const pasteMoves = {
  pasteLeft: [-1, 0, 0],
  pasteAway: [0, 0, 1],
  pasteNearer: [0, 0, -1],
  pasteRight: [1, 0, 0],
  pasteUp: [0, 1, 0],
  pasteDown: [0, -1, 0],
} as const;

const movesPaste = (action: KeyAction): action is keyof typeof pasteMoves => action in pasteMoves;

export const isLetter = ({ key }: KeyboardEvent): boolean => /^\p{Letter}$/u.test(key);

const isField = (target: unknown): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLSelectElement;

function actionOf({ button, shiftKey }: MouseEvent): Action | undefined {
  const action = byMouseButton[button];
  return action === Action.Place && shiftKey ? Action.PlaceAnyway : action;
}

/** An iPad has no pointer lock, even with a keyboard and a trackpad. There the mouse looks around by dragging. */
export const canLockPointer = typeof Element.prototype.requestPointerLock === "function";

/** Reads the keyboard, mouse and touch controls. */
export class Controls {
  readonly panel = signal<PanelName | undefined>(undefined);
  readonly hidden = signal(false);
  /**
   * Whether the mouse controls the game: the pointer is locked or, without pointer lock, the canvas has been clicked.
   */
  readonly engaged = signal(false);
  /** Counts the hand's swings, to restart its animation. */
  readonly swings = signal(0);
  readonly touchInput = { walk: { x: 0, y: 0 }, held: new HeldKeys<KeyAction>() };
  wantsPhoto = false;
  pasting = false;
  /** The digits give stars, in place of choosing a slot. */
  voting = false;
  /** Actions are dropped while the connection is lost, since the host would never receive them. */
  offline = false;

  private readonly listening = new AbortController();
  private readonly held: HeldKeys<KeyAction>;
  private readonly tappedAt = new Map<KeyAction, number>();
  private look: Vector = { x: 0, y: 0 };
  private locked = false;
  private sprinting = false;
  private scrolled = 0;
  private ctrl = false;
  private covered = false;
  /** The pointer lock has been released, but the browser has not yet confirmed it. */
  private releasing = false;
  private repeating: { action: Action; nextAt: number } | undefined;
  /** Actions are queued until the next frame, so that they apply to what it shows. */
  private readonly waiting: Parameters<Client["act"]>[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onLockLost: () => void,
    lifetime: AbortSignal,
  ) {
    lifetime.addEventListener("abort", () => this.listening.abort());
    const until = this.listening.signal;
    if (lifetime.aborted) this.listening.abort();
    const options = { signal: until };
    const press = (action: KeyAction): void => this.press(action);
    this.held = watchKeys(keys, press, until, () => keyboardLocked.peek());
    for (const type of ["keydown", "keyup"] as const)
      addEventListener(type, (event) => this.noteKey(event), options);
    if (canLockPointer) canvas.addEventListener("mousedown", (event) => this.click(event), options);
    watchDrags(canvas, (event) => this.startDrag(event), until);
    for (const type of ["mouseup", "blur"]) addEventListener(type, () => this.releaseHeld(), options);
    const move = (event: MouseEvent) => this.locked && this.turn(event.movementX, event.movementY, "mouse");
    addEventListener("mousemove", move, options);
    canvas.addEventListener("wheel", ({ deltaY }) => this.scroll(deltaY), { ...options, passive: true });
    document.addEventListener("pointerlockchange", () => this.noteLock(), options);
  }

  /** For a watcher: stops reading every device for good, and undoes what they did while the world was loading. */
  turnOff(): void {
    this.listening.abort();
    this.release();
    this.showPanel();
    this.hidden.value = false;
  }

  act(...action: Parameters<Client["act"]>): void {
    if (this.offline) return;
    this.waiting.push(action);
    if (action[0] <= Action.PlaceAnyway) ++this.swings.value;
  }

  actAndClose(...action: Parameters<Client["act"]>): void {
    this.act(...action);
    this.showPanel();
  }

  showPanel(panel?: PanelName): void {
    this.releaseHeld();
    this.panel.value = panel;
  }

  /** Acts now, and again for as long as it is held. */
  hold(action: Action): void {
    this.actInContext(action);
    if (!this.pasting) this.repeating = { action, nextAt: Number.NaN };
  }

  private actInContext(action: Action): void {
    this.act(this.pasting ? (whilePasting[action] ?? action) : action);
  }

  releaseHeld(): void {
    this.repeating = undefined;
  }

  private turn(x: number, y: number, by: keyof typeof degreesPerPx): void {
    const scale = degreesPerPx[by] * sensitivity.peek();
    this.look = { x: this.look.x + x * scale, y: this.look.y - y * scale };
  }

  /** Releases the pointer while a menu covers the world, and locks it again afterwards. */
  cover(covered: boolean): void {
    if (covered === this.covered) return;
    this.covered = covered;
    if (covered) this.release();
    else if (!this.releasing) this.lock();
  }

  takeIntent(): Intent {
    const { walk, held: touched } = this.touchInput;
    const { look } = this;
    this.look = { x: 0, y: 0 };
    this.sprinting &&= this.held.has("forward");
    return {
      look,
      walk: { x: this.held.axis("left", "right") + walk.x, y: this.held.axis("back", "forward") - walk.y },
      rise: this.held.axis("sink", "rise") || touched.axis("sink", "rise"),
      hurry: this.sprinting || (this.ctrl && keyboardLocked.peek()) || walk.y < -0.97,
    };
  }

  takeActions(now: number): Parameters<Client["act"]>[] {
    if (this.pasting) this.releaseHeld();
    const { repeating } = this;
    if (repeating && !(now < repeating.nextAt)) {
      if (now >= repeating.nextAt) this.act(repeating.action);
      repeating.nextAt = now + repeatMs;
    }
    return this.waiting.splice(0);
  }

  /** A browser may refuse, as it does just after Esc. The page then asks for a click. */
  private lock(): void {
    if (canLockPointer && device.peek() !== "touch" && !this.listening.signal.aborted)
      Promise.resolve(this.canvas.requestPointerLock()).catch(() => {});
  }

  private release(): void {
    if (!this.locked || this.releasing) return;
    this.releasing = true;
    document.exitPointerLock();
  }

  private noteLock(): void {
    const wasReleasing = this.releasing;
    this.releasing = false;
    this.locked = document.pointerLockElement === this.canvas;
    this.engaged.value = this.locked;
    if (this.covered) this.release();
    else if (wasReleasing) this.lock();
    else if (!this.locked) this.onLockLost();
  }

  /** A wheel's notch is one step. A trackpad sends many small ones, which add up. */
  private scroll(px: number): void {
    this.scrolled += px;
    if (Math.abs(this.scrolled) < notchPx) return;
    if (this.pasting) this.act(Action.MovePaste, 0, -Math.sign(this.scrolled));
    else this.act(Action.CycleSlot, Math.sign(this.scrolled));
    this.scrolled = 0;
  }

  private click(event: MouseEvent): void {
    const action = actionOf(event);
    if (!this.locked) this.lock();
    else if (action !== undefined) this.hold(action);
  }

  private startDrag(event: PointerEvent): Drag | undefined {
    const onMove = (x: number, y: number): void => this.turn(x, y, "drag");
    if (event.pointerType !== "mouse") return { onMove };
    if (canLockPointer) return undefined;
    // The click that dismisses the prompt must not break a block.
    const action = this.engaged.peek() ? actionOf(event) : undefined;
    this.engaged.value = true;
    return { onMove, onClick: () => action !== undefined && this.actInContext(action) };
  }

  private noteKey(event: KeyboardEvent): void {
    this.ctrl = event.ctrlKey;
    if (event.type !== "keydown" || event.repeat || isField(event.target)) return;
    const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
    const panel = this.panel.peek();
    if (digit && (panel || !isUiKeyEvent(event))) {
      if (this.voting) this.act(Action.Battle, BattleVerb.Vote, Number(digit));
      else this.act(Action.ChooseSlot, Number(digit) - 1);
    }
    // Among the blocks a letter searches, even the one that opened them.
    const searches = panel === "inventory" && isLetter(event);
    if (panel && !searches && !event.defaultPrevented && keys.actionOf(event.code) === panel)
      this.showPanel();
  }

  private press(action: KeyAction): void {
    const now = performance.now();
    const twice = now - (this.tappedAt.get(action) ?? -doubleTapMs) < doubleTapMs;
    this.tappedAt.set(action, twice ? -doubleTapMs : now);
    const direct = byKey[action];
    if (direct !== undefined) this.actInContext(direct);
    else if (movesPaste(action)) this.act(Action.MovePaste, ...pasteMoves[action]);
    else if (action === "rise" && twice) this.act(Action.ToggleFlight);
    else if (action === "forward") this.sprinting = twice;
    else if (opensPanel(action)) this.panel.value = action;
    else if (action === "hide") this.hidden.value = !this.hidden.peek();
    else if (action === "stats") showsDebugOverlay.value = !showsDebugOverlay.peek();
    else if (action === "photo") this.wantsPhoto = true;
  }
}
