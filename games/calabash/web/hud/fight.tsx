import type { ComponentChildren, JSX } from "preact";
import { Presence } from "#generated/calabash_generated";
import { clock } from "#web/base/clock";
import { device } from "#web/engine/input/device";
import type { Camp } from "../client";
import { t } from "../messages";
import type { Presenter } from "../presenter";
import { playerName, sideName } from "../roster";
import { isCompact } from "../screen";
import { ControlsHint } from "./controls-hint";
import { HelpButton } from "./help";
import { LogView } from "./log";
import { Portrait } from "./portrait";
import { SquadList } from "./squad";
import type { HudState } from "./state";
import { UnitPanel } from "./unit-panel";

function Result({ hud, children }: { hud: HudState; children: ComponentChildren }): JSX.Element {
  const { roster, winner, side } = hud;
  const survivors = roster.squad(winner).filter((unit) => hud.units[unit]?.presence === Presence.Standing);
  const lost = side === 1 - winner;
  const summary = {
    name: playerName(hud.camps[winner] as Camp),
    count: survivors.length,
    time: clock(hud.seconds),
  };
  return (
    <section class={lost ? "fight-result panel lost" : "fight-result panel"} aria-label={t("result.title")}>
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

/** The most urgent hint, if any. */
function Advice({ hud, live }: { hud: HudState; live: Presenter["live"] }): JSX.Element | null {
  const urgent = hud.seconds < 0 ? live?.choices.overruleNotice.value : hud.tiring && t("hud.tiring");
  if (urgent) return <p class="advice">{urgent}</p>;
  if (hud.seconds < 0 || hud.camps[hud.side]?.target !== -1) return null;
  return (
    <p class="advice no-target">
      {t(device.value === "touch" ? "hud.noTarget.touch" : "hud.noTarget.pointer")}
    </p>
  );
}

interface FightProps {
  hud: HudState;
  presenter: Presenter;
  afterMatch?: ComponentChildren;
}

export function Fight({ hud, presenter: { log, live }, afterMatch }: FightProps): JSX.Element {
  const { side, seconds } = hud;
  const controls = side >= 0 ? live?.controls : undefined;
  const over = hud.winner >= 0;
  const near = Math.max(side, 0);
  return (
    <>
      {[0, 1].map((column) => (
        <aside
          key={column}
          class={`sidebar ${column === 0 ? "left" : "right"} ${column === near ? "near" : "far"}`}
        >
          <SquadList hud={hud} side={column} controls={controls} />
          {column !== near && !isCompact.value && <LogView log={log} />}
          {column === near && controls && <UnitPanel hud={hud} controls={controls} />}
        </aside>
      ))}
      <div class="corner">
        {live && !controls && <span class="chip">{t("hud.watching")}</span>}
        <time>{clock(Math.max(0, seconds))}</time>
        <HelpButton hud={hud} round />
      </div>
      <div class="hints">
        {isCompact.value && <LogView log={log} />}
        {controls && !over && <ControlsHint heroes={hud.roster.matchInfo.levels.length > 0} />}
        {!over && <Advice hud={hud} live={live} />}
      </div>
      {seconds < 1 && !over && (
        <p key={seconds} class="fight-countdown">
          {seconds < 0 ? -seconds : t("hud.fight")}
        </p>
      )}
      {over && live && <Result hud={hud}>{afterMatch}</Result>}
    </>
  );
}
