// The keyboard. Its number keys pick from whichever list the shop has open.

import { Bindings, isUiKeyEvent, watchKeys } from "#web/engine/input/keyboard";
import type { Controls, Tool } from "./controls";

const defaultKeys = {
  tower1: "Digit1",
  tower2: "Digit2",
  tower3: "Digit3",
  tower4: "Digit4",
  tower5: "Digit5",
  tower6: "Digit6",
  tower7: "Digit7",
  tower8: "Digit8",
  nextTower: "Digit9",
  upgrade: "KeyU",
  branch: "KeyI",
  sell: "KeyX",
  aim: "KeyT",
  rally: "KeyR",
  hero: "KeyH",
  ability: "KeyE",
  spell1: "KeyQ",
  spell2: "KeyW",
  ping: "KeyG",
  gift: "KeyC",
  send: "KeyS",
  target: "KeyD",
  look: "KeyB",
  cards: "KeyK",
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
export type Action = keyof typeof defaultKeys;

export const bindings = new Bindings<Action>("towers", defaultKeys);
export const numberActions = bindings.actions.filter((action) => action.startsWith("tower"));
export const spellActions = bindings.actions.filter((action) => action.startsWith("spell"));

const zoomStep = 1.5;
const repeatMs = { first: 280, later: 90 };

function pickNumber(controls: Controls, place: number): void {
  const tool = controls.tool.value?.kind;
  const ally = controls.allies[place];
  if (tool === "send") controls.sendEnemies(place);
  else if (tool === "gift") ally && controls.give(ally.seat);
  else if (tool === "hero" && controls.frame?.status.controls.canPickHero) controls.pickHero(place);
  else controls.take({ kind: "build", choice: place });
}

/** It starts after the kinds that have keys, if a pack adds any, and goes round all that can be paid for. */
function takeNextTower(controls: Controls): void {
  const { length } = controls.matchInfo.towers;
  const tool = controls.tool.value;
  const from = tool?.kind === "build" ? tool.choice : Math.min(length, numberActions.length) - 1;
  const order = Array.from({ length }, (_, step) => (from + 1 + step) % length);
  controls.take({
    kind: "build",
    choice: order.find((kind) => controls.frame?.status.affordable[kind]) ?? 0,
  });
}

/** `others` has the actions that are not orders. Call the result each frame: it repeats a held arrow. */
export function watchKeyboard(
  controls: Controls,
  others: Record<"look" | "cards", () => void>,
  until: AbortSignal,
): () => void {
  const { cursor } = controls;
  let repeatAt = 0;
  const step = (x: number, y: number, wait = repeatMs.first): void => {
    cursor.step({ x, y });
    repeatAt = performance.now() + wait;
  };
  const aimWith = (tool: Tool): void => {
    controls.take(tool);
    if (controls.tool.value) cursor.show();
  };
  const handlers: Partial<Record<Action, () => void>> = {
    ...others,
    nextTower: () => takeNextTower(controls),
    upgrade: () => controls.upgrade(0),
    branch: () => controls.upgrade(1),
    sell: () => controls.sell(),
    aim: () => controls.aimNext(),
    rally: () => aimWith({ kind: "rally" }),
    hero: () => aimWith({ kind: "hero" }),
    ability: () => controls.useAbility(),
    ping: () => controls.ping(),
    gift: () =>
      controls.tool.value?.kind === "gift" ? controls.nextGiftSize() : controls.take({ kind: "gift" }),
    send: () => controls.take({ kind: "send" }),
    target: () => controls.nextTarget(),
    call: () => controls.callWave(),
    pause: () => controls.pause(),
    hasten: () => controls.hasten(),
    up: () => step(0, -1),
    down: () => step(0, 1),
    left: () => step(-1, 0),
    right: () => step(1, 0),
    confirm: () => controls.confirm(),
    closer: () => cursor.zoom(zoomStep),
    further: () => cursor.zoom(1 / zoomStep),
  };
  const press = (action: Action): void => {
    if (numberActions.includes(action)) pickNumber(controls, numberActions.indexOf(action));
    if (spellActions.includes(action)) aimWith({ kind: "spell", choice: spellActions.indexOf(action) });
    handlers[action]?.();
  };
  const held = watchKeys(bindings, press, until);

  // Captured before the shell, which opens its menu on Escape when there is nothing to cancel.
  const onEscape = (event: KeyboardEvent): void => {
    if (event.code !== "Escape" || isUiKeyEvent(event) || !(controls.tool.value || controls.selected)) return;
    event.preventDefault();
    controls.cancel();
  };
  window.addEventListener("keydown", onEscape, { signal: until, capture: true });

  return () => {
    const [x, y] = [held.axis("left", "right"), held.axis("up", "down")];
    if ((x !== 0 || y !== 0) && performance.now() >= repeatAt) step(x, y, repeatMs.later);
  };
}
