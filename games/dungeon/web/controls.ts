import { signal } from "@preact/signals";
import type { Lifetime } from "#web/base/lifetime";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { Bindings, watchKeys } from "#web/engine/input/keyboard";
import type { Presenter } from "./presenter";
import { Facing, ItemKind, itemIn, type Send, sameCell, slotsOf, Verb } from "./wire";

export const bindings = new Bindings("dungeon", {
  up: "ArrowUp",
  left: "ArrowLeft",
  down: "ArrowDown",
  right: "ArrowRight",
  strike: "Space",
  interact: "KeyE",
  wait: "Period",
  explore: "KeyX",
  spell1: "Digit1",
  spell2: "Digit2",
  spell3: "Digit3",
  spell4: "Digit4",
});
export type Action = (typeof bindings.actions)[number];

export const spellActions: Action[] = ["spell1", "spell2", "spell3", "spell4"];
const directions: Partial<Record<Action, Facing>> = {
  up: Facing.Up,
  left: Facing.Left,
  down: Facing.Down,
  right: Facing.Right,
};
const verbs: Partial<Record<Action, Verb>> = {
  strike: Verb.Strike,
  interact: Verb.Interact,
  wait: Verb.Wait,
  explore: Verb.Explore,
};
const repeatMs = { first: 220, later: 110 };

/** Turns keys, clicks and taps into orders. */
export class Controls {
  /** The selected slot, which waits for a click on another slot or a cell. */
  readonly chosen = signal<number | undefined>(undefined);
  private held: { action: Action; isDown(): boolean; nextAt: number } | undefined;
  /** The cell that a finger last tapped, whose card is on show. */
  private inspected: Vector | undefined;

  constructor(
    private readonly send: Send,
    private readonly presenter: Presenter,
    lifetime: Lifetime,
  ) {
    const keys = watchKeys(bindings, (action) => this.press(action, () => keys.has(action)), lifetime.signal);
    presenter.scene.canvas.addEventListener("click", () => this.clickField(), { signal: lifetime.signal });
  }

  press(action: Action, isDown = (): boolean => false): void {
    this.deselect();
    this.held =
      action in directions ? { action, isDown, nextAt: performance.now() + repeatMs.first } : undefined;
    this.act(action);
  }

  /** Puts away the card of a chosen slot or a tapped cell. A mouse keeps the card of what it points at. */
  deselect(): void {
    this.chosen.value = undefined;
    this.inspected = undefined;
    if (device.peek() === "touch") this.presenter.pointedCell.value = undefined;
  }

  /** Key repeat: a held direction keeps walking, but stops in a threatened cell. */
  repeat(now: number): void {
    const { held } = this;
    const view = this.presenter.hud.peek()?.view;
    if (!held?.isDown() || now < held.nextAt || view?.threats.some((cell) => sameCell(cell, view.hero)))
      return;
    held.nextAt = now + repeatMs.later;
    this.act(held.action);
  }

  /** With `atOnce`, a consumable is used without being chosen first. */
  clickSlot(slot: number, atOnce: boolean): void {
    const hud = this.presenter.hud.peek();
    const item = hud && itemIn(hud.floorInfo, hud.view.hero, slot);
    const from = this.chosen.peek();
    if (from === slot) this.order(this.isSpell(slot) ? Verb.Cast : Verb.Use, slot);
    else if (from !== undefined) this.move(from, slot);
    else if (atOnce && item?.kind === ItemKind.Consumable) this.order(Verb.Use, slot);
    else if (item) this.chosen.value = slot;
  }

  move(from: number, to: number): void {
    this.order(Verb.Move, from, { x: to, y: 0 });
  }

  readonly order: Send = (...order) => {
    this.chosen.value = undefined;
    this.send(...order);
  };

  get aiming(): number | undefined {
    return this.isSpell(this.chosen.value) ? this.chosen.value : undefined;
  }

  private isSpell(slot: number | undefined): boolean {
    return this.presenter.hud.peek()?.floorInfo.slots[slot ?? -1] === ItemKind.Spell;
  }

  /** Uses the cell of the press, since the camera or the layout may move before the release. */
  private clickField(): void {
    const cell = this.presenter.pointedCell.peek();
    if (!cell) return;
    const slot = this.chosen.peek();
    const onlyInspects =
      device.peek() === "touch" && !sameCell(cell, this.inspected) && this.isWorthReading(cell);
    this.inspected = cell;
    if (slot === undefined && !onlyInspects) this.order(Verb.Travel, 0, cell);
    else if (this.isSpell(slot)) this.order(Verb.CastAt, slot, cell);
    else this.chosen.value = undefined;
  }

  /** A finger cannot point without pressing, so its first tap on a mob, or on an item during a fight, takes no turn. */
  private isWorthReading(cell: Vector): boolean {
    const { mobs = [], props = [] } = this.presenter.hud.peek()?.view ?? {};
    const hasItem = props.some((prop) => prop.item >= 0 && sameCell(prop, cell));
    return mobs.some((mob) => sameCell(mob, cell) || (hasItem && mob.hostile));
  }

  private act(action: Action): void {
    const floorInfo = this.presenter.hud.peek()?.floorInfo;
    const [facing, verb] = [directions[action], verbs[action]];
    if (facing !== undefined) this.send(Verb.Go, facing);
    else if (verb !== undefined) this.send(verb);
    else if (floorInfo)
      this.send(Verb.Cast, slotsOf(floorInfo, ItemKind.Spell)[spellActions.indexOf(action)]);
  }
}
