import type { ComponentChildren, JSX } from "preact";
import { Goal, Presence } from "#generated/calabash_generated";
import { clock } from "#web/base/clock";
import type { MatchProps } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { Button } from "#web/ui/button";
import { chapters } from "../chapters";
import type { Camp } from "../client";
import { t } from "../messages";
import type { Presenter } from "../presenter";
import { playerName, sideIds, sideName } from "../roster";
import { isCompact } from "../screen";
import { ControlsHint } from "./controls-hint";
import { GoalBar } from "./goal";
import { HelpButton } from "./help";
import { Lesson } from "./lessons";
import { LogView } from "./log";
import { Orders } from "./orders";
import { Portrait } from "./portrait";
import { SquadList } from "./squad";
import type { HudState } from "./state";
import { UnitPanel } from "./unit-panel";

type ResultProps = Pick<MatchProps, "playWith"> & { hud: HudState; children: ComponentChildren };

function Result({ hud, playWith, children }: ResultProps): JSX.Element {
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
      {roster.chapter > 0 && winner === 0 ? (
        <p>{t.named(`chapter.${roster.chapter}.won`)}</p>
      ) : (
        <p class="soft">
          {roster.goal === Goal.Rout
            ? t("result.summary", summary)
            : t.named(`result.${roster.goalId}.${sideIds[winner]}`)}
        </p>
      )}
      {playWith && winner === 0 && roster.chapter > 0 && roster.chapter < chapters.length && (
        <Button look="primary large" onClick={() => playWith("chapter", `${roster.chapter + 1}`)}>
          {t("campaign.next")}
        </Button>
      )}
      {children}
    </section>
  );
}

function urgentAdvice(hud: HudState, live: Presenter["live"]): string | undefined {
  const { roster, seconds } = hud;
  if (hud.roundWinner >= 0) return t("hud.roundWon", { side: sideName(hud.roundWinner) });
  if (seconds < 0 && live?.choices.overruleNotice.value) return live.choices.overruleNotice.value;
  if (live?.controls.isPlacingOrder.value) return t("hud.placeOrder");
  if (hud.tiring) return t(roster.goal === Goal.Rout ? "hud.tiring" : "hud.extraTime");
  if (hud.side >= 0 && hud.camps[hud.side]?.steered === -1) return t("hud.noUnit");
  if (roster.goal !== Goal.Rout && seconds < 4)
    return t.named(`goal.${roster.goalId}.${sideIds[Math.max(0, hud.side)]}`);
  return undefined;
}

/** The most urgent hint, if any. */
function Advice({ hud, live }: { hud: HudState; live: Presenter["live"] }): JSX.Element | null {
  const urgent = urgentAdvice(hud, live);
  if (urgent) return <p class="advice">{urgent}</p>;
  if (hud.seconds < 0 || hud.camps[hud.side]?.target !== -1) return null;
  return <p class="advice no-target">{t(`hud.noTarget.${device.value}`)}</p>;
}

interface FightProps extends Pick<MatchProps, "playWith"> {
  hud: HudState;
  presenter: Presenter;
  afterMatch?: ComponentChildren;
}

export function Fight({
  hud,
  presenter: { log, lessons, live },
  afterMatch,
  playWith,
}: FightProps): JSX.Element {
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
      <GoalBar hud={hud} />
      {controls && !over && hud.roster.scenario && <Orders hud={hud} controls={controls} />}
      <div class="hints">
        {isCompact.value && <LogView log={log} />}
        {controls && !over && hud.roster.chapter === 0 && (
          <ControlsHint heroes={hud.roster.scenario !== null} />
        )}
        {controls && !over && hud.roster.chapter > 0 && <Lesson hud={hud} lessons={lessons} />}
        {!over && <Advice hud={hud} live={live} />}
      </div>
      {seconds < 1 && hud.roundWinner < 0 && !over && (
        <p key={seconds} class="fight-countdown">
          {seconds < 0 ? -seconds : t("hud.fight")}
        </p>
      )}
      {over && live && (
        <Result hud={hud} playWith={playWith}>
          {afterMatch}
        </Result>
      )}
    </>
  );
}
