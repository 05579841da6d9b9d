import type { JSX } from "preact";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import { KeyList, type KeyRow, useControlsHint } from "#web/engine/input/help";
import { keys } from "../controls";
import { t } from "../messages";

const hintsShown = stored("calabash.taught", 0);
const hintMs = 14_000;

/** The controls, for the first seconds of a player's first few duels. */
export function ControlsHint({ heroes }: { heroes: boolean }): JSX.Element | null {
  if (!useControlsHint(hintsShown, hintMs)) return null;
  if (device.value === "touch") return <p class="first-lesson">{t("help.touch")}</p>;
  const skill: KeyRow = [keys.label("skill"), t("key.skill")];
  const rows: KeyRow[] = [
    [keys.label("up", "left", "down", "right"), t("help.move")],
    [t("help.click"), t("help.shoot")],
    ...(heroes ? [skill] : []),
    [keys.label("previous", "next"), t("help.switch")],
  ];
  return <KeyList class="first-lesson" rows={rows} />;
}
