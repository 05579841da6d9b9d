// The editor's panel for the bot's game.

import type { JSX } from "preact";
import { Result } from "#generated/towers_generated";
import { Button } from "#web/ui/button";
import type { Trial } from "../../client";
import { kindName } from "../../kinds/messages";
import { EnemyPicture, TowerPicture } from "../../pictures";
import { t } from "../messages";
import { isOver, type LeakingRoad } from "./trial";

function verdictOf({ unknownEnemy, result, wave, waves, castle, fullCastle }: Trial): string {
  if (unknownEnemy) return t("trial.unknown", { name: unknownEnemy });
  if (result === Result.Won) return t("trial.won", { castle, full: fullCastle });
  return t(result === Result.Lost ? "trial.lost" : "trial.running", { wave, waves });
}

function Leaks({ road: { letter, route, flies, count, waves, leaks } }: { road: LeakingRoad }): JSX.Element {
  return (
    <li>
      <h3>
        <b class="letter">{letter}</b>
        {t(flies ? "trial.air" : "trial.road", { entrance: route.entrance + 1, leaked: count })}
      </h3>
      {waves.map((wave) => (
        <p key={wave} class="wave-summary">
          <b>{t("wave", { wave })}</b>
          <span class="crowd">
            {leaks
              .filter((leak) => leak.wave === wave)
              .map((leak, place) => (
                <span key={place}>
                  <EnemyPicture id={leak.enemy} />×{leak.count}
                </span>
              ))}
          </span>
        </p>
      ))}
    </li>
  );
}

function Towers({ towers }: Trial): JSX.Element {
  const lookOf = ({ kind, art }: Trial["towers"][number]): string => `${kind} ${art}`;
  const looks = [...new Map(towers.map((tower) => [lookOf(tower), tower]))].sort(([a], [b]) =>
    a.localeCompare(b),
  );
  return (
    <section aria-label={t("trial.towers")}>
      <h3>{t("trial.towers")}</h3>
      <p class="crowd">
        {looks.map(([look, { kind, art }]) => (
          <span key={look}>
            <span role="img" aria-label={kindName(kind)} title={kindName(kind)}>
              <TowerPicture id={kind} art={art} />
            </span>
            ×{towers.filter((tower) => lookOf(tower) === look).length}
          </span>
        ))}
      </p>
    </section>
  );
}

interface TrialPanelProps {
  trial?: Trial;
  roads: LeakingRoad[];
  playable: boolean;
  start(): void;
  stop(): void;
}

export function TrialPanel({ trial, roads, playable, start, stop }: TrialPanelProps): JSX.Element {
  if (!trial) {
    return (
      <>
        <Button look="primary" icon="play" disabled={!playable} onClick={start}>
          {t("trial.start")}
        </Button>
        <p class="soft small">{t(playable ? "trial.about" : "trial.mendFirst")}</p>
      </>
    );
  }
  return (
    <>
      <p class={`verdict ${Result[trial.result].toLowerCase()}`} role="status">
        {verdictOf(trial)}
      </p>
      {!isOver(trial) && (
        <div class="trial-progress">
          <progress aria-label={t("editor.bot")} max={trial.waves} value={trial.wave} />
          <Button onClick={stop}>{t("trial.stop")}</Button>
        </div>
      )}
      {trial.result === Result.Won && roads.length === 0 && <p class="soft small">{t("trial.noLeaks")}</p>}
      {roads.length > 0 && (
        <ul class="leaks" aria-label={t("trial.leaks")}>
          {roads.map((road) => (
            <Leaks key={road.letter} road={road} />
          ))}
        </ul>
      )}
      {trial.towers.length > 0 && <Towers {...trial} />}
      {!trial.unknownEnemy && <p class="soft small">{t("trial.key")}</p>}
    </>
  );
}
