// Components that show a game's controls to a new player.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { swapSticks } from "../../base/stored";
import { t } from "../../text/messages";
import { Toggle } from "../../ui/toggle";

const matchesToTeach = 3;

export type KeyRow = [label: string, meaning: string];

export function KeyList({ rows, class: kind = "key-list" }: { rows: KeyRow[]; class?: string }): JSX.Element {
  return (
    <ul class={kind}>
      {rows.map(([label, meaning]) => (
        <li key={meaning}>
          <kbd>{label}</kbd> {meaning}
        </li>
      ))}
    </ul>
  );
}

/** True for the first seconds of a player's first few matches, which it counts in `taught`. */
export function useControlsHint(taught: Signal<number>, hintMs: number): boolean {
  const [due, setDue] = useState(taught.peek() < matchesToTeach);
  useEffect(() => {
    if (due) taught.value += 1;
    const timer = setTimeout(() => setDue(false), hintMs);
    return () => clearTimeout(timer);
  }, []);
  return due;
}

export function SwapSticks(): JSX.Element {
  const swap = (on: boolean): void => {
    swapSticks.value = on;
  };
  return <Toggle label={t("menu.swapSticks")} on={swapSticks.value} onChange={swap} />;
}
