// What is laid over the board: advice, the pause, and the end.

import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { device } from "#shell/input/device";
import { stored } from "#shell/stored";
import { bindings } from "../commander";
import type { Shown } from "../loops";
import { t } from "../messages";
import { Stars } from "../pictures";
import { shelfLinks } from "../shelf/links";

/** The lessons that this browser has been through. */
const learnt = stored<string[]>("towers.learnt", []);

function adviceFor({ briefing, hasTowers, commander }: Shown): string | undefined {
  const wants = (lesson: string): boolean => !learnt.value.includes(lesson);
  if (!commander) return undefined;
  if (wants("build") && !hasTowers) {
    if (commander.placing.value === undefined)
      return t(briefing.mode === "classic" ? "coach.income" : "coach.pick");
    return t(device.value === "touch" ? "coach.tap" : "coach.click", { key: bindings.label("confirm") });
  }
  return wants("upgrade") && hasTowers && briefing.mode !== "classic" ? t("coach.upgrade") : undefined;
}

export function Coach(shown: Shown): JSX.Element | null {
  const passed = shown.selection?.maySell ? "upgrade" : shown.hasTowers ? "build" : undefined;
  useEffect(() => {
    if (passed && !learnt.value.includes(passed)) learnt.value = [...learnt.value, passed];
  }, [passed]);
  const advice = shown.status.paused ? t("paused") : adviceFor(shown);
  return advice ? (
    <p class="coach" role="status">
      {advice}
    </p>
  ) : null;
}

export function Ending({ briefing, status, children }: Shown & { children: ComponentChildren }): JSX.Element {
  const won = status.result === Result.Won;
  const figures = [
    [t("score"), status.score],
    briefing.waves === 1 ? [t("unit.castle"), status.castle] : [t("wave"), status.wave],
    [t("tally.kills"), status.kills],
  ] as const;
  return (
    <section class={won ? "panel ending won" : "panel ending"}>
      <h2>{t(won ? "won" : "lost")}</h2>
      {won && <Stars count={status.stars} />}
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      {children}
      <div class="choices">
        {won && briefing.nextMap !== "" && (
          <a class="button accented" href={shelfLinks.level(briefing.nextMap)}>
            {t("nextMap")}
          </a>
        )}
        <a class="button" href={shelfLinks.home}>
          {t("allMaps")}
        </a>
      </div>
    </section>
  );
}
