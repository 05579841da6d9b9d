import { computed } from "@preact/signals";
import { isHeldOnPad } from "../../engine/input/gamepad";
import { talkKeys } from "./talk-keys";

export type TalkControl = "key" | "pad" | "button";

const padPollMs = 40;

function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches("input:not([type=radio], [type=checkbox], [type=range])")
  );
}

/** Unlike a game's keys, the talk key works while a dialog is open. */
export function watchTalkControls(
  hold: (control: TalkControl, held: boolean) => void,
  until: AbortSignal,
): void {
  const down = (event: KeyboardEvent): void => {
    if (event.code !== talkKeys.code("talk") || event.repeat || event.metaKey || event.altKey) return;
    const isBeingChosen = event.defaultPrevented && (event.target as Element).closest(".key-list") !== null;
    if (!isBeingChosen && !takesText(event.target)) hold("key", true);
  };
  const up = ({ code }: KeyboardEvent): void => {
    // macOS sends no keyup for a key that is released while Command is down.
    if (code === talkKeys.code("talk") || code.startsWith("Meta")) hold("key", false);
  };
  const releaseHeld = (): void => {
    hold("key", false);
    hold("button", false);
  };
  const options = { signal: until };
  window.addEventListener("keydown", down, options);
  window.addEventListener("keyup", up, options);
  window.addEventListener("blur", releaseHeld, options);
  document.addEventListener("visibilitychange", releaseHeld, options);
  window.addEventListener("focusin", ({ target }) => takesText(target) && hold("key", false), options);
  // After a rebinding, the old key's keyup would be missed.
  const unwatch = computed(() => talkKeys.code("talk")).subscribe(() => hold("key", false));

  const poll = setInterval(() => hold("pad", document.hasFocus() && isHeldOnPad("LS")), padPollMs);
  until.addEventListener("abort", () => {
    clearInterval(poll);
    unwatch();
  });
}
