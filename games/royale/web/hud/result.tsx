import type { ComponentChildren, JSX } from "preact";
import { Goal } from "#generated/royale_generated";
import { clock } from "#web/base/clock";
import { Icon } from "#web/ui/icon";
import { StatList } from "#web/ui/stat-list";
import { Action, hasRespawns, type MatchInfo } from "../client";
import { t } from "../messages";
import type { LivePresenter } from "../presenter";
import { causeOf } from "./feed";
import { hasSides, sideName } from "./goal";
import { KeyHint } from "./help";
import { PathMap } from "./map";
import type { HudState } from "./state";

function headlineOf({ goal, teamSize }: MatchInfo, won: boolean): string {
  if (goal === Goal.Practice) return t("result.practised");
  if (goal !== Goal.Survive) return t(won ? "result.victory" : "result.defeat");
  return t(won ? (teamSize > 1 ? "result.teamWon" : "result.won") : "result.lost");
}

interface ResultScreenProps extends HudState {
  presenter: LivePresenter;
  afterMatch: ComponentChildren;
  /** The player has closed the result, to watch the rest of the match. */
  dismissed: boolean;
  setDismissed(value: boolean): void;
}

/** For a player who is out: whom they are watching and, once their team is out too, how they did. */
export function ResultScreen({
  hud,
  mates,
  matchInfo,
  presenter,
  afterMatch,
  dismissed,
  setDismissed,
}: ResultScreenProps): JSX.Element | null {
  const { result } = hud;
  if (!result) return null;

  if (hud.killer !== null) {
    return (
      <div class="watching glass">
        <Icon name="skull" />
        <span>{t("result.killCamOf", { name: hud.killer })}</span>
        <button type="button" class="button" onClick={() => presenter.client.playKillCam(false)}>
          {t("result.skip")}
        </button>
      </div>
    );
  }

  if (result.rank === 0 || dismissed) {
    return (
      <div class="watching glass">
        <Icon name="eye" />
        <span>{t("hud.watching", { name: mates.find(({ own }) => own)?.name ?? "" })}</span>
        <button type="button" class="button" onClick={() => presenter.controls.act(Action.WatchNext)}>
          <KeyHint action="watchNext" /> {t("hud.watchNext")}
        </button>
        {!dismissed && afterMatch}
        {dismissed && (
          <button type="button" class="button primary" onClick={() => setDismissed(false)}>
            {t("result.show")}
          </button>
        )}
      </div>
    );
  }

  const won = result.rank === 1;
  const isPractice = matchInfo.goal === Goal.Practice;
  const figures: [string, string][] = [
    [t("tally.kills"), String(result.kills)],
    [t("tally.damage"), String(result.damage)],
    hasRespawns(matchInfo)
      ? [t("result.deaths"), String(result.deaths)]
      : [t("result.survived"), clock(result.seconds)],
  ];
  return (
    <section class={won ? "result panel won" : "result panel"} aria-label={t("result.show")}>
      {!isPractice && !hasSides(matchInfo) && (
        <p class="rank">
          {won && <Icon name="trophy" />}
          {t("result.rank", { rank: result.rank })} <small>{t("result.of", { teams: result.teams })}</small>
        </p>
      )}
      <h1>{headlineOf(matchInfo, won)}</h1>
      {!won && !hasRespawns(matchInfo) && (
        <p class="soft">{causeOf(presenter.feed.lastDeath.value, matchInfo)}</p>
      )}
      {result.over && !isPractice && (
        <p class="winner">{t("result.winner", { name: sideName(matchInfo, result.winner) })}</p>
      )}
      <div class="summary">
        {presenter.scenery && <PathMap scenery={presenter.scenery} result={result} />}
        <StatList of={figures} />
      </div>
      {afterMatch}
      <div class="row">
        {result.hasKillCam && (
          <button type="button" class="button" onClick={() => presenter.client.playKillCam(true)}>
            <Icon name="skull" /> {t("result.killCam")}
          </button>
        )}
        {!result.over && (
          <button type="button" class="button" onClick={() => setDismissed(true)}>
            <Icon name="eye" /> {t("result.watch")}
          </button>
        )}
      </div>
    </section>
  );
}
