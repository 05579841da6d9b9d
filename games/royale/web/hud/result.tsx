import type { ComponentChildren, JSX } from "preact";
import { Cause } from "#generated/royale_generated";
import { clock } from "#web/base/clock";
import { Icon } from "#web/ui/icon";
import { StatList } from "#web/ui/stat-list";
import { Action, type MatchInfo, type Notice, weaponId } from "../client";
import { t } from "../messages";
import type { LivePresenter } from "../presenter";
import { KeyHint } from "./help";
import type { HudState } from "./state";

function causeOf(lastDeath: Notice | undefined, matchInfo: MatchInfo): string | undefined {
  if (lastDeath?.cause === Cause.Zone) return t("result.zone");
  if (lastDeath?.cause !== Cause.Weapon) return undefined;
  if (lastDeath.attacker === "") return t("result.ownGrenade");
  return t("result.killedBy", {
    name: lastDeath.attacker,
    weapon: t.named(`item.${weaponId(matchInfo, lastDeath.weapon)}`),
  });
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
  const figures = [
    [t("tally.kills"), String(result.kills)],
    [t("tally.damage"), String(result.damage)],
    [t("result.survived"), clock(result.seconds)],
  ] as const;
  return (
    <section class={won ? "result panel won" : "result panel"} aria-label={t("result.show")}>
      <p class="rank">
        {won && <Icon name="trophy" />}
        {t("result.rank", { rank: result.rank })} <small>{t("result.of", { teams: result.teams })}</small>
      </p>
      <h1>{t(won ? (matchInfo.teamSize > 1 ? "result.teamWon" : "result.won") : "result.lost")}</h1>
      {!won && <p class="soft">{causeOf(presenter.feed.lastDeath.value, matchInfo)}</p>}
      {result.over && <p class="winner">{t("result.winner", { name: result.winner })}</p>}
      <StatList of={figures} />
      {afterMatch}
      {!result.over && (
        <button type="button" class="button" onClick={() => setDismissed(true)}>
          <Icon name="eye" /> {t("result.watch")}
        </button>
      )}
    </section>
  );
}
