import type { JSX } from "preact";
import { KeyBadge } from "#web/engine/input/key-badge";
import { labelOf } from "../keys";
import { t } from "../messages";
import { skillName } from "../roster";
import type { SetupChoices } from "../setup-choices";
import { Portrait } from "./portrait";
import type { HudState } from "./state";

/** The heroes of the player's side that no friend has. */
export const freeHeroes = ({ roster, side, people }: HudState): number[] =>
  roster.squad(side).filter((unit) => !people.some(({ steered, isMe }) => steered === unit && !isMe));

export function HeroPicker({ hud, choices }: { hud: HudState; choices: SetupChoices }): JSX.Element {
  const { roster, side, people } = hud;
  const own = hud.camps[side]?.steered ?? -1;
  const free = freeHeroes(hud);
  const keys = [labelOf("previous"), labelOf("next")].filter(Boolean).join(" ");
  return (
    <fieldset class="field">
      <legend>
        {t("setup.hero")} {keys && <KeyBadge label={keys} />}
      </legend>
      <div class={`heroes side-${side}`}>
        {roster.squad(side).map((unit) => {
          const taker = people.find(({ steered }) => steered === unit);
          return (
            <button
              key={unit}
              type="button"
              aria-label={roster.name(unit)}
              title={roster.name(unit)}
              aria-pressed={unit === own}
              disabled={!free.includes(unit)}
              onClick={() => (choices.hero.value = unit)}
            >
              <Portrait of={roster.picture(unit)} />
              {taker && !taker.isMe && <bdi class="clipped">{taker.name}</bdi>}
            </button>
          );
        })}
      </div>
      {own >= 0 && (
        <p class="small chosen-hero">
          <strong>{roster.name(own)}</strong>{" "}
          <span class="soft">{roster.fighter(own).skills.map(skillName).join(" · ")}</span>
        </p>
      )}
    </fieldset>
  );
}
