// Turns pointer, keyboard and shop input into orders. The C++ core validates them.

import { signal } from "@preact/signals";
import { OrderKind, Targeting, Verdict } from "#generated/towers_generated";
import type { Vector } from "#web/base/vector";
import { play } from "#web/engine/audio";
import type { MatchLink } from "#web/engine/game";
import { Bindings, isUiKeyEvent, watchKeys } from "#web/engine/input/keyboard";
import { toast } from "#web/ui/toasts";
import {
  type Cell,
  type Client,
  type Frame,
  type MatchInfo,
  type Order,
  sameCell,
  type Tower,
} from "./client";
import { t } from "./messages";
import type { BoardCamera } from "./scene/camera";
import { type BoardListener, watchBoard } from "./scene/gestures";
import type { CursorState } from "./scene/scene";
import { tones } from "./sounds";

const defaultKeys = {
  tower1: "Digit1",
  tower2: "Digit2",
  tower3: "Digit3",
  tower4: "Digit4",
  tower5: "Digit5",
  tower6: "Digit6",
  nextTower: "Digit7",
  upgrade: "KeyU",
  sell: "KeyX",
  aim: "KeyT",
  call: "KeyN",
  pause: "KeyP",
  hasten: "KeyF",
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
  confirm: "Space",
  closer: "Equal",
  further: "Minus",
};
type Action = keyof typeof defaultKeys;

export const bindings = new Bindings<Action>("towers", defaultKeys);
export const towerActions = bindings.actions.filter((action) => action.startsWith("tower"));

const zoomStep = 1.5;
const targetings = Object.keys(Targeting).length / 2;

export class Controls {
  /** The kind of tower that is being placed. */
  readonly placing = signal<number | undefined>(undefined);
  readonly cursor = signal<Cell | undefined>(undefined);
  private selectedCell: Cell | undefined;
  private frame: Frame | undefined;

  constructor(
    private readonly client: Client,
    private readonly link: MatchLink,
    private readonly camera: BoardCamera,
    public matchInfo: MatchInfo,
  ) {}

  listen(board: HTMLElement, until: AbortSignal): void {
    const listener: BoardListener = {
      hover: (cell) => this.pointAt(cell),
      tap: (cell, event) => this.tap(cell, event),
      cancel: () => this.cancel(),
    };
    watchBoard(board, this.camera, listener, until);
    watchKeys(bindings, (action) => this.press(action), until);
    // Captured before the shell, which opens its menu on Escape when there is nothing to cancel.
    const onEscape = (event: KeyboardEvent): void => {
      const busy = this.placing.value !== undefined || this.selected;
      if (event.code !== "Escape" || isUiKeyEvent(event) || !busy) return;
      event.preventDefault();
      this.cancel();
    };
    window.addEventListener("keydown", onEscape, { signal: until, capture: true });
  }

  get selected(): Tower | undefined {
    return this.frame?.towers.find((tower) => sameCell(tower, this.selectedCell));
  }

  /** Call it with each frame. */
  follow(frame: Frame): CursorState {
    this.frame = frame;
    const kind = this.placing.value;
    const cursor = this.cursor.value;
    const ghost =
      kind !== undefined && cursor
        ? { kind, allowed: this.allows({ kind: OrderKind.Build, ...cursor, choice: kind }) }
        : undefined;
    return { cursor, ghost, selected: this.selected };
  }

  allows(order: Order): boolean {
    return this.client.check(order) === Verdict.Allowed;
  }

  choose(kind: number): void {
    if (this.matchInfo.viewer < 0 || kind >= this.matchInfo.towers.length) return;
    if (!this.frame?.status.affordable[kind]) {
      this.refuse(Verdict.TooDear);
      return;
    }
    play(tones.pick);
    this.selectedCell = undefined;
    this.placing.value = this.placing.value === kind ? undefined : kind;
  }

  cancel(): void {
    this.placing.value = undefined;
    this.selectedCell = undefined;
  }

  /** Builds at the cursor, or selects what stands there. */
  confirm({ again = false } = {}): void {
    const cell = this.cursor.value;
    const choice = this.placing.value;
    if (choice === undefined) {
      this.selectedCell = this.frame?.towers.find((tower) => sameCell(tower, cell));
      if (this.selected) play(tones.pick);
    } else if (cell && this.send({ kind: OrderKind.Build, ...cell, choice }) && !again) {
      this.cancel();
    }
  }

  upgrade(): void {
    this.change(OrderKind.Upgrade);
  }

  sell(): void {
    if (this.change(OrderKind.Sell)) this.cancel();
  }

  aimNext(): void {
    this.change(OrderKind.Aim, ((this.selected?.targeting ?? 0) + 1) % targetings);
  }

  callWave(): void {
    this.send({ kind: OrderKind.CallWave });
  }

  pause(paused = !this.frame?.status.paused): void {
    this.send({ kind: OrderKind.Pause, choice: Number(paused) });
  }

  hasten(haste = ((this.frame?.status.haste ?? 0) + 1) % this.matchInfo.speeds.length): void {
    this.send({ kind: OrderKind.Hasten, choice: haste });
  }

  private change(kind: OrderKind, choice = 0): boolean {
    const tower = this.selected;
    return tower !== undefined && this.send({ kind, column: tower.column, row: tower.row, choice });
  }

  private send(order: Order): boolean {
    const verdict = this.client.check(order);
    if (verdict !== Verdict.Allowed) {
      this.refuse(verdict);
      return false;
    }
    play(tones.pick);
    this.link.send(this.client.encode(order));
    return true;
  }

  private refuse(verdict: Verdict): void {
    if (verdict === Verdict.NotOffered) return;
    play(tones.refused);
    toast(t.named(`verdict.${Verdict[verdict]}`));
  }

  private pointAt(cell: Cell | undefined): void {
    if (!sameCell(cell, this.cursor.value)) this.cursor.value = cell;
  }

  /** A finger hides its tile, so the first tap only previews the tower. */
  private tap(cell: Cell | undefined, event: PointerEvent): void {
    const byFinger = event.pointerType !== "mouse";
    const previews = byFinger && this.placing.value !== undefined && !sameCell(cell, this.cursor.value);
    this.pointAt(cell);
    if (byFinger && cell && this.camera.isTooFar) {
      this.camera.approach(cell);
    } else if (!previews) {
      this.confirm({ again: event.shiftKey });
    }
    if (byFinger && this.placing.value === undefined) this.pointAt(undefined);
  }

  private moveCursor(way: Vector): void {
    const from = this.cursor.value;
    const cell = from ? this.camera.beside(from, way) : this.camera.middle;
    this.pointAt(cell);
    this.camera.reveal(cell);
  }

  private zoom(factor: number): void {
    this.camera.zoom(factor, this.camera.onScreen(this.cursor.value ?? this.camera.middle));
  }

  /** It starts after the towers that have keys, if a pack adds any, and goes round them all. */
  private chooseNext(): void {
    const count = this.matchInfo.towers.length;
    this.choose(((this.placing.value ?? Math.min(count, towerActions.length) - 1) + 1) % count);
  }

  private press(action: Action): void {
    const handlers: Partial<Record<Action, () => void>> = {
      nextTower: () => this.chooseNext(),
      upgrade: () => this.upgrade(),
      sell: () => this.sell(),
      aim: () => this.aimNext(),
      call: () => this.callWave(),
      pause: () => this.pause(),
      hasten: () => this.hasten(),
      up: () => this.moveCursor({ x: 0, y: -1 }),
      down: () => this.moveCursor({ x: 0, y: 1 }),
      left: () => this.moveCursor({ x: -1, y: 0 }),
      right: () => this.moveCursor({ x: 1, y: 0 }),
      confirm: () => this.confirm(),
      closer: () => this.zoom(zoomStep),
      further: () => this.zoom(1 / zoomStep),
    };
    if (towerActions.includes(action)) this.choose(towerActions.indexOf(action));
    handlers[action]?.();
  }
}
