// What a map's dialog says of it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { kindName, t as kinds } from "../kinds/messages";
import { describeEnemy, EnemyPicture, Picture, Stars } from "../pictures";
import type { Stage } from "./catalog";
import { t } from "./messages";

export type Difficulty = "easy" | "normal" | "hard" | "challenge";

export function StageFacts({ stage }: { stage: Stage }): JSX.Element {
  return (
    <p class="stage-facts">
      <span class="soft small">
        {kinds.named(`region.${stage.region}`)} · {t("map.waves", { count: stage.waves })}
      </span>
      <Stars count={stage.stars} />
      {stage.hard_won && <Picture name="icon-hard" label={t("world.hardWon")} />}
      {stage.challenge_won && <Picture name="icon-challenge" label={t("world.challengeWon")} />}
    </p>
  );
}

function challengeTerms({ towers, castle, heroes, spells }: Stage["challenge"]): string[] {
  return [
    towers.length > 0 && t("terms.towers", { towers: towers.map(kindName).join(t("listComma")) }),
    castle > 0 && t("terms.castle", { castle }),
    !heroes && t("terms.noHeroes"),
    !spells && t("terms.noSpells"),
  ].filter((term) => term !== false);
}

function rewardOf(difficulty: Difficulty, stage: Stage): string {
  if (difficulty === "hard") return t(stage.hard_won ? "terms.starHeld" : "terms.star");
  if (difficulty === "challenge") return t(stage.challenge_won ? "terms.starHeld" : "terms.star");
  return t("terms.stars");
}

/** Only a `stage` of the campaign has a challenge, and stars to spend. */
export function Terms({ difficulty, stage }: { difficulty: Difficulty; stage?: Stage }): JSX.Element {
  const terms =
    difficulty === "challenge" ? stage && challengeTerms(stage.challenge) : [t(`terms.${difficulty}`)];
  return (
    <p class="terms small" aria-live="polite">
      {terms?.join(" ")} {stage && <span class="soft">{rewardOf(difficulty, stage)}</span>}
    </p>
  );
}

export function EnemyRoster({ enemies, boss }: { enemies: string[]; boss?: string }): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const described = chosen ?? boss;
  return (
    <section class="roster" aria-label={t("rules.enemies")}>
      <ul>
        {enemies.map((id) => (
          <li key={id}>
            <button type="button" aria-pressed={id === described} onClick={() => setChosen(id)}>
              <EnemyPicture id={id} />
              {id === boss && <Picture name="icon-boss" />}
            </button>
          </li>
        ))}
      </ul>
      <p class="soft small" aria-live="polite">
        {described ? describeEnemy(described) : t("map.pickEnemy")}
      </p>
    </section>
  );
}
