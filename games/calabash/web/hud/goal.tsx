import type { JSX } from "preact";
import { Goal } from "#generated/calabash_generated";
import { t } from "../messages";
import { Meter, Portrait } from "./portrait";
import type { HudState } from "./state";

/** How near each side is to its goal, the rounds that it has won, and a boss's health. */
export function GoalBar({ hud }: { hud: HudState }): JSX.Element | null {
  const { roster, camps, units, objective } = hud;
  const rounds = (roster.scenario?.bestOf ?? 1) > 1;
  const bosses = roster.squad(1).filter((unit) => roster.fighter(unit).phases > 0);
  if (roster.goal === Goal.Rout && !rounds && bosses.length === 0) return null;
  const [first, second] = camps.map(({ progress }, side) => (
    <span key={side} class={`side-${side} share`}>
      {roster.goal !== Goal.Rout && <Meter share={objective.lock > 0 ? 0 : progress} />}
    </span>
  ));
  if (bosses.length > 0)
    return (
      <div class="goal-bar side-1" role="img" aria-label={t("hud.boss")}>
        {bosses.map((unit) => (
          <span key={unit} class="share">
            <Portrait of={roster.picture(unit)} />
            <Meter share={(units[unit]?.health ?? 0) / roster.fighter(unit).health} />
            <small>{`${units[unit]?.level ?? 1}/${roster.fighter(unit).phases}`}</small>
          </span>
        ))}
      </div>
    );
  return (
    <div class="goal-bar" role="img" aria-label={t.named(`option.goal.${roster.goalId}`)}>
      {first}
      {roster.goal !== Goal.Rout && <Portrait of={roster.goal === Goal.Shrine ? "shrine" : "unit-grandpa"} />}
      {rounds && <b>{camps.map(({ roundsWon }) => roundsWon).join(" : ")}</b>}
      {second}
    </div>
  );
}
