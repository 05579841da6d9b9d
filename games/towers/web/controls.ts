// What the player has in hand, and the orders that the board, the keys and the HUD's buttons make of it.

import { signal } from "@preact/signals";
import { OrderKind, Targeting, Verdict } from "#generated/towers_generated";
import type { Vector } from "#web/base/vector";
import { play } from "#web/engine/audio";
import { type Cell, type Frame, type MatchInfo, type Order, sameCell, type Tower } from "./client";
import { Cursor } from "./cursor";
import type { Orders } from "./orders";
import type { BoardCamera } from "./scene/camera";
import type { BoardListener } from "./scene/gestures";
import type { CursorState } from "./scene/scene";
import { SharedPointer } from "./shared-pointer";
import { isActing, nextOf, openRivals } from "./sides";
import { tones } from "./sounds";

/** "gift" and "send" only open their panels. The others change what a press on the board does. */
export type Tool =
  | { kind: "build" | "spell"; choice: number }
  | { kind: "rally" | "hero" | "ping" | "gift" | "send"; choice?: undefined };

const targetings = Object.keys(Targeting).length / 2;
const giftSizes = [25, 100, 250] as const;
/** In the board's px. */
const heroReach = 40;
const markRadius = 24;

export class Controls implements BoardListener {
  readonly tool = signal<Tool | undefined>(undefined);
  readonly giftSize = signal<number>(giftSizes[0]);
  /** The side that sends go to. Without one, they go to each rival in turn. */
  readonly target = signal<number | undefined>(undefined);
  readonly cursor: Cursor;
  frame: Frame | undefined;
  private readonly pointer: SharedPointer;
  private selectedCell: Cell | undefined;

  constructor(
    readonly orders: Orders,
    private readonly camera: BoardCamera,
    public matchInfo: MatchInfo,
  ) {
    this.cursor = new Cursor(camera);
    this.pointer = new SharedPointer(orders);
  }

  get selected(): Tower | undefined {
    return this.frame?.towers.find((tower) => sameCell(tower, this.selectedCell));
  }

  /** The one under the cursor, if a press would use it. */
  get device(): Frame["devices"][number] | undefined {
    if (this.takesPress || !this.isActing) return undefined;
    return this.frame?.devices.find((device) => sameCell(device, this.cursor.cell.value));
  }

  get isActing(): boolean {
    return this.frame !== undefined && isActing({ matchInfo: this.matchInfo, status: this.frame.status });
  }

  get allies(): Frame["status"]["players"] {
    return this.frame?.status.players.filter(({ seat }) => seat !== this.matchInfo.viewer) ?? [];
  }

  /** Whether a press on the board goes to the tool. */
  private get takesPress(): boolean {
    return !["gift", "send", undefined].includes(this.tool.value?.kind);
  }

  private get rivals(): number[] {
    return this.frame ? openRivals({ matchInfo: this.matchInfo, status: this.frame.status }) : [];
  }

  /** Call it with each frame. */
  follow(frame: Frame): CursorState {
    this.frame = frame;
    this.dropWhatIsGone();
    if (this.isActing && this.allies.length > 0) this.pointer.follow(this.cursor.point);
    const tool = this.tool.value;
    const order = this.orderAtCursor();
    const allowed = order !== undefined && this.orders.allows(order);
    const at = order && tool && tool.kind !== "build" ? this.cursor.point : undefined;
    const { powers, spells } = this.matchInfo;
    const radius = tool?.kind === "spell" ? powers[spells[tool.choice] ?? -1]?.radius : 0;
    return {
      cursor: this.cursor.cell.value,
      selected: this.selected,
      ghost: order && tool?.kind === "build" ? { kind: tool.choice, allowed } : undefined,
      aim: at && { at, radius: radius || markRadius, allowed },
      heroSelected: tool?.kind === "hero",
    };
  }

  /** Takes a tool, or puts it down if it is in hand. */
  take(tool: Tool): void {
    const held = this.tool.value;
    const isHeld = held?.kind === tool.kind && held.choice === tool.choice;
    const verdict = isHeld ? Verdict.Allowed : this.verdictOn(tool);
    if (verdict !== Verdict.Allowed) {
      this.orders.refuse(verdict);
      return;
    }
    play(tones.pick);
    if (tool.kind !== "rally") this.selectedCell = undefined;
    this.tool.value = isHeld ? undefined : tool;
  }

  cancel(): void {
    this.tool.value = undefined;
    this.selectedCell = undefined;
  }

  /** Uses the tool or the device at the cursor, or selects what stands there. */
  confirm({ again = false } = {}): void {
    const order = this.orderAtCursor();
    if (order) {
      if (this.orders.send(order) && !again) this.cancel();
    } else if (!this.takesPress) {
      this.select();
    }
  }

  hover(cell: Cell | undefined, point: Vector | undefined): void {
    this.cursor.put(cell, point);
  }

  /** A finger hides its tile, so its first tap only previews a tower. Spells cannot wait for a second. */
  tap(cell: Cell | undefined, event: PointerEvent, point: Vector | undefined): void {
    const byFinger = event.pointerType !== "mouse";
    const builds = (): boolean => this.tool.value?.kind === "build";
    const previews = byFinger && builds() && !sameCell(cell, this.cursor.cell.value);
    this.cursor.put(cell, point);
    if (byFinger && cell && this.camera.isTooFar && (builds() || !this.takesPress)) {
      this.camera.approach(cell);
    } else if (!previews) {
      this.confirm({ again: event.shiftKey });
    }
    if (byFinger && point) this.pointer.tap(point);
    if (byFinger && !builds()) this.cursor.put(undefined);
  }

  /** `choice` is a place in the level's `next`. */
  upgrade(choice = 0): void {
    this.change(OrderKind.Upgrade, choice);
  }

  sell(): void {
    if (this.change(OrderKind.Sell)) this.cancel();
  }

  aimNext(): void {
    this.change(OrderKind.Aim, ((this.selected?.targeting ?? 0) + 1) % targetings);
  }

  callWave(): void {
    this.act({ kind: OrderKind.CallWave });
  }

  pause(paused = !this.frame?.status.paused): void {
    this.act({ kind: OrderKind.Pause, choice: Number(paused) });
  }

  hasten(haste = ((this.frame?.status.haste ?? 0) + 1) % this.matchInfo.speeds.length): void {
    if (this.matchInfo.speeds.length > 1) this.act({ kind: OrderKind.Hasten, choice: haste });
  }

  pickHero(choice: number): void {
    this.act({ kind: OrderKind.PickHero, choice });
  }

  useAbility(): void {
    this.act({ kind: OrderKind.Ability });
  }

  /** At once if the cursor is on the board, and otherwise at the next press. */
  ping(): void {
    const { point } = this.cursor;
    if (!point) this.take({ kind: "ping" });
    else if (this.allies.length > 0) this.act({ kind: OrderKind.Ping, ...point });
  }

  give(seat: number): void {
    this.act({ kind: OrderKind.Give, choice: seat, amount: this.giftSize.value });
  }

  nextGiftSize(): void {
    this.giftSize.value = nextOf<number>(giftSizes, this.giftSize.value) ?? giftSizes[0];
  }

  sendEnemies(choice: number): void {
    this.act({ kind: OrderKind.Send, choice, amount: 1 + (this.target.value ?? -1) });
  }

  nextTarget(): void {
    this.target.value = nextOf([undefined, ...this.rivals], this.target.value);
  }

  private act(order: Order): boolean {
    return this.isActing && this.orders.send(order);
  }

  private change(kind: OrderKind, choice = 0): boolean {
    const tower = this.selected;
    return tower !== undefined && this.act({ kind, column: tower.column, row: tower.row, choice });
  }

  private select(): void {
    const { cell, point } = this.cursor;
    this.cancel();
    this.selectedCell = this.frame?.towers.find((tower) => sameCell(tower, cell.value));
    const hero = this.frame?.units.find(({ hero, owner }) => hero && owner === this.matchInfo.viewer);
    if (this.selected) play(tones.pick);
    else if (hero && point && Math.hypot(hero.at.x - point.x, hero.at.y - point.y) <= heroReach)
      this.take({ kind: "hero" });
  }

  private orderAtCursor(): Order | undefined {
    const cell = this.cursor.cell.value;
    const { point } = this.cursor;
    const tool = this.tool.value;
    if (!cell || !point) return undefined;
    switch (tool?.kind) {
      case "build":
        return { kind: OrderKind.Build, column: cell.column, row: cell.row, choice: tool.choice };
      case "spell":
        return { kind: OrderKind.Cast, ...point, choice: tool.choice };
      case "rally":
        return { kind: OrderKind.Rally, ...point, column: this.selected?.column, row: this.selected?.row };
      case "hero":
        return { kind: OrderKind.MoveHero, ...point };
      case "ping":
        return { kind: OrderKind.Ping, ...point };
      default:
        return this.device && { kind: OrderKind.Use, ...cell };
    }
  }

  /** Whether a tool is worth taking. Each order that is given with it is checked again. */
  private verdictOn(tool: Tool): Verdict {
    const { matchInfo, selected } = this;
    const status = this.frame?.status;
    if (!status || !this.isActing) return Verdict.NotOffered;
    const unless = (fine: unknown, fault = Verdict.NotOffered): Verdict => (fine ? Verdict.Allowed : fault);
    switch (tool.kind) {
      case "build":
        if (tool.choice >= matchInfo.towers.length) return Verdict.NotOffered;
        return unless(status.affordable[tool.choice], Verdict.TooDear);
      case "spell":
        if (tool.choice >= matchInfo.spells.length) return Verdict.NotOffered;
        return unless(!status.controls.spellSeconds[tool.choice], Verdict.NotReady);
      case "rally":
        return unless(selected && this.mayRally(selected));
      case "hero": {
        const own = status.players.find(({ seat }) => seat === matchInfo.viewer);
        return own && own.hero >= 0 ? unless(!own.heroBackSeconds, Verdict.NotReady) : Verdict.NotOffered;
      }
      case "ping":
        return unless(this.allies.length > 0);
      case "gift":
        return unless(this.allies.length > 0 && matchInfo.mode !== "classic");
      case "send":
        return unless(matchInfo.sends.length > 0);
    }
  }

  mayRally({ column, row }: Cell): boolean {
    const centre = this.cursor.centreOf({ column, row });
    return this.orders.allows({ kind: OrderKind.Rally, column, row, ...centre });
  }

  /** A hero falls, a tower is sold, an ally leaves or a rival is out, with no word from this player. */
  private dropWhatIsGone(): void {
    const tool = this.tool.value;
    if (tool && ![Verdict.Allowed, Verdict.TooDear].includes(this.verdictOn(tool))) this.cancel();
    const { rivals } = this;
    if (rivals.length < 2 || !rivals.includes(this.target.value ?? -1)) this.target.value = undefined;
  }
}
