import { type Signal, signal } from "@preact/signals";
import { stored } from "../../base/stored";
import { t } from "../../text/messages";

/** Whether a key is meant for a text field, a dialog or a focused button, rather than for the game. */
export function isUiKeyEvent(event: KeyboardEvent): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  const presses = ["Enter", "Space"].includes(event.code) && target.closest("button, a") !== null;
  return (
    presses ||
    target.closest("input, select, form") !== null ||
    document.querySelector("dialog[open]") !== null
  );
}

const layout = signal<ReadonlyMap<string, string>>(new Map());
// Only some browsers tell us the layout, and only in a secure context.
(navigator as { keyboard?: { getLayoutMap?(): Promise<ReadonlyMap<string, string>> } }).keyboard
  ?.getLayoutMap?.()
  .then(
    (map) => {
      layout.value = map;
    },
    () => {},
  );

/** For keys whose codes are English words, as on a US keyboard. */
const signs: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  PageUp: "PgUp",
  PageDown: "PgDn",
  ShiftLeft: "Shift",
  ShiftRight: "Shift →",
};

/** What is printed on the physical key. */
export function keyLabel(code: string): string {
  if (code === "Space") return t("keys.space");
  // On some layouts the digit row types symbols, but it is still known by its digits.
  const typed = code.startsWith("Digit") ? undefined : layout.value.get(code);
  return typed?.toUpperCase() ?? signs[code] ?? code.replace(/^(Key|Digit)/, "");
}

/** A game's actions, and the physical key that the player has chosen for each. */
export class Bindings<Action extends string> {
  private readonly chosen: Signal<Partial<Record<Action, string>>>;

  constructor(
    game: string,
    private readonly defaults: Record<Action, string>,
  ) {
    this.chosen = stored(`keys.${game}`, {});
  }

  get actions(): Action[] {
    return Object.keys(this.defaults) as Action[];
  }

  code(action: Action): string {
    return this.chosen.value[action] ?? this.defaults[action];
  }

  label(...actions: Action[]): string {
    return actions.map((action) => keyLabel(this.code(action))).join(" ");
  }

  actionOf(code: string): Action | undefined {
    return this.actions.find((action) => this.code(action) === code);
  }

  /** An action that already has the key takes this one's old key in exchange. */
  bind(action: Action, code: string): void {
    const rival = this.actionOf(code);
    this.chosen.value = {
      ...this.chosen.value,
      ...(rival && { [rival]: this.code(action) }),
      [action]: code,
    };
  }

  reset(): void {
    this.chosen.value = {};
  }
}

/** The actions whose keys are down. */
export class HeldKeys<Action> extends Set<Action> {
  /** -1, 0 or 1. */
  axis(less: Action, more: Action): number {
    return Number(this.has(more)) - Number(this.has(less));
  }
}

/** All keys are released when the window or the game loses focus. */
export function watchKeys<Action extends string>(
  bindings: Bindings<Action>,
  onPress: (action: Action) => void,
  until: AbortSignal,
  ctrlIsOurs = (): boolean => false,
): HeldKeys<Action> {
  const held = new HeldKeys<Action>();
  // The left Shift is labelled plain "Shift", so the right one does the same unless it has an action of its own.
  const actionOf = ({ code }: KeyboardEvent): Action | undefined =>
    bindings.actionOf(code) ?? bindings.actionOf(code.replace("ShiftRight", "ShiftLeft"));
  const down = (event: KeyboardEvent): void => {
    const action = actionOf(event);
    const forTheBrowser = (event.ctrlKey && !ctrlIsOurs()) || event.metaKey || event.altKey;
    if (action === undefined || forTheBrowser || isUiKeyEvent(event)) return;
    event.preventDefault();
    held.add(action);
    if (!event.repeat) onPress(action);
  };
  const up = (event: KeyboardEvent): void => {
    const action = actionOf(event);
    if (action !== undefined) held.delete(action);
  };
  const options = { signal: until };
  window.addEventListener("keydown", down, options);
  window.addEventListener("keyup", up, options);
  for (const loss of ["blur", "focusin"]) window.addEventListener(loss, () => held.clear(), options);
  return held;
}
