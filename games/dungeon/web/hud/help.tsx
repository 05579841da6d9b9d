import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import { KeyEditor } from "#web/engine/input/key-editor";
import { bindings } from "../controls";
import { t } from "../messages";
import { EventKind, type View } from "../wire";

export function ControlsHelp(): JSX.Element {
  return (
    <>
      <p class="soft small">{t("help.pointer")}</p>
      <KeyEditor bindings={bindings} describe={(action) => t(`action.${action}`)} />
    </>
  );
}

/** Each is shown while it applies, most urgent first, until the player has done what it teaches. */
const lessons: { name: string; applies(view: View): boolean; isDone(view: View): boolean }[] = [
  {
    name: "dodge",
    applies: ({ threats }) => threats.length > 0,
    isDone: (view) => has(view, EventKind.Levelled),
  },
  {
    name: "strike",
    applies: ({ mobs }) => mobs.some(({ hostile }) => hostile),
    isDone: (view) => has(view, EventKind.Killed),
  },
  { name: "move", applies: () => true, isDone: ({ turn }) => turn > 5 },
  { name: "explore", applies: () => true, isDone: ({ turn }) => turn > 60 },
];
const learnt = stored<string[]>("dungeon.lessons", []);

function has(view: View, kind: EventKind): boolean {
  return view.events.some((event) => event.kind === kind);
}

export function Tutorial({ view }: { view: View }): JSX.Element | null {
  const left = lessons.filter(({ name }) => !learnt.value.includes(name));
  useEffect(() => {
    const done = left.filter(({ isDone }) => isDone(view)).map(({ name }) => name);
    if (done.length > 0) learnt.value = [...learnt.peek(), ...done];
  }, [view]);
  const name = left.find(({ applies }) => applies(view))?.name;
  if (!name) return null;
  const keys = {
    strike: bindings.label("strike"),
    spell: bindings.label("spell1"),
    explore: bindings.label("explore"),
  };
  const touch = device.value === "touch" && name !== "dodge";
  return <p class="lesson pane">{t.named(`lesson.${name}${touch ? ".touch" : ""}`, keys)}</p>;
}
