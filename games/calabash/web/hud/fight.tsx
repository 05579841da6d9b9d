import type { ComponentChildren, JSX } from "preact";
import { Presence } from "#generated/calabash_generated";
import { clock } from "#web/base/clock";
import { device } from "#web/engine/input/device";
import type { Camp } from "../client";
import { t } from "../messages";
import type { LivePresenter } from "../presenter";
import { commanderName, sideName } from "../roster";
import { HelpButton } from "./help";
import { FirstLesson } from "./lesson";
import { type BattleLog, LogView } from "./log";
import { Portrait } from "./portrait";
import type { Shown } from "./shown";
import { SquadList } from "./squad";
import { UnitPanel } from "./unit-panel";

function Result({ shown, children }: { shown: Shown; children: ComponentChildren }): JSX.Element {
  const { roster, winner, side } = shown;
  const survivors = roster.squad(winner).filter((unit) => shown.units[unit]?.presence === Presence.Standing);
  const lost = side === 1 - winner;
  const summary = {
    name: commanderName(shown.camps[winner] as Camp),
    count: survivors.length,
    time: clock(shown.seconds),
  };
  return (
    <section class={lost ? "verdict panel lost" : "verdict panel"} aria-label={t("result.title")}>
      <h1>
        {side < 0 ? t("result.winner", { side: sideName(winner) }) : t(lost ? "result.lost" : "result.won")}
      </h1>
      <div class="survivors">
        {survivors.map((unit) => (
          <Portrait key={unit} of={roster.picture(unit)} />
        ))}
      </div>
      <p class="soft">{t("result.summary", summary)}</p>
      {children}
    </section>
  );
}

/** The one thing that the player most needs to be told now, if anything. */
function advice(shown: Shown, live: LivePresenter | undefined): string | undefined {
  if (shown.seconds < 0) return live?.picker.overruling.value;
  if (shown.tiring) return t("hud.tiring");
  if (shown.camps[shown.side]?.target !== -1) return undefined;
  return t(device.value === "touch" ? "hud.noTarget.touch" : "hud.noTarget.pointer");
}

interface FightProps {
  shown: Shown;
  log: BattleLog;
  /** Absent in a replay. */
  live?: LivePresenter;
  afterMatch?: ComponentChildren;
}

export function Fight({ shown, log, live, afterMatch }: FightProps): JSX.Element {
  const { side, seconds } = shown;
  const controls = side >= 0 ? live?.controls : undefined;
  const over = shown.winner >= 0;
  const tip = over ? undefined : advice(shown, live);
  const near = Math.max(side, 0);
  return (
    <>
      {[0, 1].map((wing) => (
        <aside key={wing} class={`wing ${wing === 0 ? "left" : "right"} ${wing === near ? "near" : "far"}`}>
          <SquadList shown={shown} side={wing} controls={controls} />
          {wing !== near && <LogView log={log} />}
          {wing === near && controls && <UnitPanel shown={shown} controls={controls} />}
        </aside>
      ))}
      <div class="corner">
        {live && !controls && <span class="chip">{t("hud.watching")}</span>}
        <time>{clock(Math.max(0, seconds))}</time>
        <HelpButton roster={shown.roster} round />
      </div>
      <div class="over-field">
        {controls && !over && <FirstLesson heroes={shown.roster.matchInfo.levels.length > 0} />}
        {tip && <p class="advice">{tip}</p>}
        {seconds < 1 && !over && (
          <p key={seconds} class="starter">
            {seconds < 0 ? -seconds : t("hud.fight")}
          </p>
        )}
      </div>
      {over && live && <Result shown={shown}>{afterMatch}</Result>}
    </>
  );
}
