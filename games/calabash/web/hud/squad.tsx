import type { JSX } from "preact";
import { Presence } from "#generated/calabash_generated";
import { KeyBadge } from "#web/engine/input/key-badge";
import { PlayerAvatar } from "#web/engine/people";
import type { Camp } from "../client";
import type { Controls } from "../controls";
import { keys, unitKeys } from "../keys";
import { t } from "../messages";
import { playerName, sideName } from "../roster";
import { Meter, Portrait } from "./portrait";
import type { HudState } from "./state";

interface SquadProps {
  hud: HudState;
  side: number;
  /** Absent for a spectator. */
  controls?: Controls;
}

/** One side's units. Clicking an ally takes control of it, and clicking an enemy targets it. */
export function SquadList({ hud, side, controls }: SquadProps): JSX.Element {
  const { roster, units, camps } = hud;
  const own = camps[hud.side];
  const people = hud.people.filter((person) => person.side === side);
  return (
    <section class={`squad side-${side}`} aria-label={sideName(side)}>
      <h3 class="clipped">
        {people.length < 2 && <PlayerAvatar name={playerName(camps[side] as Camp)} />}
        <bdi>{people.length < 2 ? playerName(camps[side] as Camp) : sideName(side)}</bdi>
      </h3>
      <ul>
        {roster.squad(side).map((unit, place) => {
          const { presence, health, returnsIn } = units[unit] as HudState["units"][number];
          const name = roster.name(unit);
          const unseen = presence === Presence.Unknown;
          const pilot = people.find(({ steered, isMe }) => steered === unit && !isMe);
          const key = side === hud.side && unitKeys[place];
          return (
            <li key={unit}>
              <button
                type="button"
                class={Presence[presence]?.toLowerCase()}
                aria-label={t(unseen ? "hud.unseen" : "hud.fighter", { name, health })}
                aria-pressed={unit === own?.steered || unit === own?.target}
                disabled={!controls || presence !== Presence.Standing || (pilot && side === hud.side)}
                onClick={() => controls?.client.select(unit)}
              >
                <Portrait of={roster.picture(unit)} />
                <bdi class={pilot ? "name clipped person" : "name clipped"}>{pilot?.name ?? name}</bdi>
                <span class="points">
                  {unseen ? "?" : returnsIn > 0 ? t("hud.returnsIn", { seconds: returnsIn }) : health}
                </span>
                <Meter share={health / roster.fighter(unit).health} />
                {key && <KeyBadge label={keys.label(key)} />}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
