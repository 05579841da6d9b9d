// The clock, the task and the scores of a match that is played for a goal.

import type { JSX } from "preact";
import { Goal, Life } from "#generated/royale_generated";
import { clock } from "#web/base/clock";
import { device } from "#web/engine/input/device";
import { type Hud, itemId, type MatchInfo } from "../client";
import { t } from "../messages";
import { causeOf, type Feed } from "./feed";
import type { HudState } from "./state";

type Scores = NonNullable<Hud["scores"]>;

export const hasSides = ({ goal }: MatchInfo): boolean => goal === Goal.War || goal === Goal.Infection;
export const sideName = (matchInfo: MatchInfo, name: string): string =>
  hasSides(matchInfo) ? t.named(`winner.${name}`) : name;

function practiceStep({ slots, kills }: HudState["hud"]): string {
  if (!slots.some(({ spare, loaded }) => spare + loaded > 0))
    return t(device.value === "touch" ? "practice.walk" : "practice.pickUp");
  return t(kills === 0 ? "practice.shoot" : kills < 3 ? "practice.another" : "practice.throw");
}

function taskOf({ hud, matchInfo }: HudState, { teams, target, holder, contested }: Scores): string {
  const own = teams.find((team) => team.own);
  switch (matchInfo.goal) {
    case Goal.GunGame: {
      const next = matchInfo.ladder[(own?.points ?? target) + 1];
      if (!own) return t("goal.first", { target });
      return next === undefined
        ? t("goal.lastWeapon")
        : t("goal.nextWeapon", { item: t.named(`item.${itemId(matchInfo, next)}`) });
    }
    case Goal.Hill:
      if (contested && holder?.own) return t("goal.contested");
      return !holder
        ? t("goal.takeHill")
        : holder.own
          ? t("goal.holding")
          : t("goal.heldBy", { name: holder.name });
    case Goal.Infection:
      return t(own?.name === "infected" ? "goal.infect" : "goal.survive");
    case Goal.Practice:
      return practiceStep(hud);
    default:
      return target > 0 ? t("goal.first", { target }) : "";
  }
}

export function GoalClock(state: HudState): JSX.Element | null {
  const { scores } = state.hud;
  if (!scores) return null;
  return (
    <p class="storm-clock goal-clock glass">
      <b>{clock(scores.secondsLeft)}</b> <bdi class="clipped">{taskOf(state, scores)}</bdi>
    </p>
  );
}

/** The best few, and the player's own wherever it stands. */
export function Standings({ hud: { scores, result }, matchInfo }: HudState): JSX.Element | null {
  // The result breaks ties, which these standings do not.
  if (!scores || result?.over || matchInfo.goal === Goal.Practice) return null;
  const ownPlace = scores.teams.findIndex(({ own }) => own);
  const best = ownPlace > 2 ? 2 : 3;
  return (
    <ol class="standings-now glass" aria-label={t("goal.scores")}>
      {scores.teams.map(
        ({ name, points, own }, place) =>
          (place < best || own) && (
            <li key={place} class={own ? "mine" : undefined}>
              {!hasSides(matchInfo) && <span class="soft">{place + 1}</span>}
              <bdi class="clipped">{sideName(matchInfo, name)}</bdi>
              <b>{points}</b>
            </li>
          ),
      )}
    </ol>
  );
}

export function Respawn({ hud, matchInfo, feed }: HudState & { feed: Feed }): JSX.Element | null {
  if (hud.life !== Life.Dead || hud.result) return null;
  return (
    <div class="respawn glass">
      <p class="soft">{causeOf(feed.lastDeath.value, matchInfo)}</p>
      <b>{t("goal.respawn", { seconds: hud.respawnSeconds })}</b>
    </div>
  );
}
