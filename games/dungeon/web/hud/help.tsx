import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { device } from "#web/engine/input/device";
import { KeyEditor } from "#web/engine/input/key-editor";
import { Toggle } from "#web/ui/toggle";
import { type Action, bindings } from "../controls";
import { t } from "../messages";
import { learnt, stepChoice, stepsAtOnce } from "../preferences";
import { EventKind, happenedToHero, type View } from "../wire";
import { t as hud } from "./messages";

export function actionName(action: Action): string {
  const key = `action.${action}`;
  return t.named(key) === key ? hud.named(key) : t.named(key);
}

export function ControlsHelp(): JSX.Element {
  return (
    <>
      <Toggle
        label={hud("setting.step")}
        on={stepsAtOnce.value}
        onChange={(on) => {
          stepChoice.value = on;
        }}
      />
      <p class="soft small">{t("help.pointer")}</p>
      <KeyEditor bindings={bindings} describe={actionName} />
    </>
  );
}

/** Each is shown while it applies, most urgent first, until the player has done what it teaches. */
const lessons: { name: string; applies(view: View): boolean; isDone(view: View): boolean }[] = [
  {
    name: "dodge",
    applies: ({ threats }) => threats.length > 0,
    isDone: (view) => happenedToHero(view, EventKind.Levelled),
  },
  {
    name: "strike",
    applies: ({ mobs }) => mobs.some(({ hostile }) => hostile),
    isDone: (view) => happenedToHero(view, EventKind.Killed),
  },
  { name: "move", applies: () => true, isDone: ({ turn }) => turn > 5 },
  { name: "explore", applies: () => true, isDone: ({ turn }) => turn > 60 },
];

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
  const key = `lesson.${name}${touch ? ".touch" : ""}`;
  const words = stepsAtOnce.value && hud.named(key) !== key ? hud : t;
  return <p class="lesson pane">{words.named(key, keys)}</p>;
}
