import { signal } from "@preact/signals";
import type { Lifetime } from "#web/base/lifetime";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { Bindings, watchKeys } from "#web/engine/input/keyboard";
import type { KnownCell } from "./known-map";
import { stepsAtOnce } from "./preferences";
import type { Presenter } from "./presenter";
import {
  ahead,
  EventKind,
  Facing,
  type FloorInfo,
  Ground,
  happenedToHero,
  ItemKind,
  isCastable,
  isModern,
  itemIn,
  PropKind,
  type Send,
  sameCell,
  slotsOf,
  Verb,
} from "./wire";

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
  ability: "KeyF",
  talent1: "Digit5",
  talent2: "Digit6",
  journal: "KeyJ",
});
export type Action = (typeof bindings.actions)[number];

export const spellActions: Action[] = ["spell1", "spell2", "spell3", "spell4"];
export const talentActions: Action[] = ["talent1", "talent2"];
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

const isHarmful = (cell: KnownCell | undefined): boolean =>
  cell !== undefined && (cell.ground === Ground.Chasm || (cell.visible && cell.fire > 0));

/** Turns keys, clicks and taps into orders. */
export class Controls {
  /** The selected slot, which waits for a click on another slot or a cell. */
  readonly chosen = signal<number | undefined>(undefined);
  readonly journalOpen = signal(false);
  private shiftIsDown = false;
  private held: { action: Action; isDown(): boolean; nextAt: number } | undefined;
  /** The cell that a finger last tapped, whose card is on show. */
  private inspected: Vector | undefined;

  constructor(
    private readonly send: Send,
    private readonly presenter: Presenter,
    lifetime: Lifetime,
  ) {
    const noteShift = ({ shiftKey }: KeyboardEvent | PointerEvent): void => {
      this.shiftIsDown = shiftKey;
    };
    for (const type of ["keydown", "keyup", "pointerdown"] as const)
      window.addEventListener(type, noteShift, { capture: true, signal: lifetime.signal });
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

  /** Key repeat: a held direction keeps walking, until there is something to decide. */
  repeat(now: number): void {
    const { held } = this;
    if (!held?.isDown() || now < held.nextAt || this.needsFreshPress(held.action)) return;
    held.nextAt = now + repeatMs.later;
    this.act(held.action);
  }

  private needsFreshPress(action: Action): boolean {
    const hud = this.presenter.hud.peek();
    if (!hud) return true;
    const { view, knownMap } = hud;
    const step = ahead[directions[action] ?? view.hero.facing];
    const next = { x: view.hero.x + step.x, y: view.hero.y + step.y };
    return (
      view.threats.some((cell) => sameCell(cell, view.hero)) ||
      happenedToHero(view, EventKind.Brink) ||
      isHarmful(knownMap.at(next.x, next.y)) ||
      view.props.some((prop) => prop.kind === PropKind.Trap && sameCell(prop, next)) ||
      (stepsAtOnce.peek() && view.mobs.some((mob) => sameCell(mob, next)))
    );
  }

  /** With `atOnce`, a consumable is used without being chosen first. */
  clickSlot(slot: number, atOnce: boolean): void {
    const hud = this.presenter.hud.peek();
    const item = hud && itemIn(hud.floorInfo, hud.view.hero, slot);
    const from = this.chosen.peek();
    if (from === slot) this.order(this.canCast(slot) ? Verb.Cast : Verb.Use, slot);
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
    return this.canCast(this.chosen.value) ? this.chosen.value : undefined;
  }

  private canCast(slot: number | undefined): boolean {
    const hud = this.presenter.hud.peek();
    return hud !== undefined && isCastable(hud.floorInfo, hud.view.hero, slot);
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
    else if (this.canCast(slot)) this.order(Verb.CastAt, slot, cell);
    else this.chosen.value = undefined;
  }

  /**
   * A finger cannot point without pressing, so its first tap takes no turn on a mob, on a hazard, on something with a
   * price, or on an item during a fight.
   */
  private isWorthReading(cell: Vector): boolean {
    const hud = this.presenter.hud.peek();
    const { mobs = [], props = [] } = hud?.view ?? {};
    const thing = props.find((prop) => prop.item >= 0 && sameCell(prop, cell));
    return (
      (thing && thing.kind !== PropKind.Item) ||
      isHarmful(hud?.knownMap.at(cell.x, cell.y)) ||
      mobs.some((mob) => sameCell(mob, cell) || (thing && mob.hostile))
    );
  }

  private act(action: Action): void {
    const hud = this.presenter.hud.peek();
    const [facing, verb, talent] = [directions[action], verbs[action], talentActions.indexOf(action)];
    const steps = stepsAtOnce.peek();
    if (facing !== undefined) this.send(steps ? (this.shiftIsDown ? Verb.Face : Verb.Step) : Verb.Go, facing);
    else if (verb !== undefined) this.send(steps && verb === Verb.Strike ? Verb.Swing : verb);
    else if (!hud) return;
    else if (action === "journal") this.journalOpen.value = isModern(hud.floorInfo);
    else if (talent < 0) this.cast(hud.floorInfo, action);
    else if (talent < hud.view.hero.offers.length) this.send(Verb.Learn, talent);
  }

  private cast(floorInfo: FloorInfo, action: Action): void {
    const slot =
      action === "ability"
        ? slotsOf(floorInfo, ItemKind.Ability)[0]
        : slotsOf(floorInfo, ItemKind.Spell)[spellActions.indexOf(action)];
    if (slot !== undefined) this.send(Verb.Cast, slot);
  }
}
