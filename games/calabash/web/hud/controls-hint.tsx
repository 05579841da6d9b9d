import type { JSX } from "preact";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import { KeyList, type KeyRow, useControlsHint } from "#web/engine/input/help";
import { keys, labelOf } from "../keys";
import { t } from "../messages";

const hintsShown = stored("calabash.taught", 0);
const hintMs = 14_000;

/** The controls, for the first seconds of a player's first few duels. */
export function ControlsHint({ heroes }: { heroes: boolean }): JSX.Element | null {
  if (!useControlsHint(hintsShown, hintMs)) return null;
  if (device.value === "touch") return <p class="first-lesson">{t("help.touch")}</p>;
  const row = (action: "skill" | "dodge" | "shoot" | "next", text: string): KeyRow => [
    labelOf(action) ?? "",
    text,
  ];
  const skills = heroes ? [row("skill", t("help.aim")), row("dodge", t("key.dodge"))] : [];
  const rows: KeyRow[] =
    device.value === "gamepad"
      ? [row("shoot", t("key.shoot")), ...skills, row("next", t("help.switch"))]
      : [
          [keys.label("up", "left", "down", "right"), t("help.move")],
          [t("help.click"), t("help.shoot")],
          ...skills,
          [keys.label("previous", "next"), t("help.switch")],
        ];
  return <KeyList class="first-lesson" rows={rows} />;
}
