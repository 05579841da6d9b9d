// Everybody who has been in the world: those who are here, and then the others.

import type { JSX } from "preact";
import { Action, Role } from "#generated/voxel_generated";
import { PlayerAvatar } from "#web/engine/people";
import { Button } from "#web/ui/button";
import { Toggle } from "#web/ui/toggle";
import { WorldLinkButton } from "#web/ui/world-link/world-link";
import { t } from "../messages";
import type { Directory } from "../reports";
import type { HudProps } from "./panel";

const roleName = (role: Role): string => t.named(`role.${Role[role]}`);

function PlayerRow({
  presenter: { controls },
  hud,
  player,
}: HudProps & { player: Directory["players"][number] }): JSX.Element {
  const { id, name, role, lastPlace } = player;
  const present = hud.people.find((person) => person.id === id);
  const choices =
    hud.role >= Role.Moderator && role < hud.role ? [Role.Visitor, Role.Builder, Role.Moderator] : [];
  const go = (): void =>
    present
      ? controls.actAndClose(Action.GoToPerson, present.seat)
      : controls.actAndClose(
          Action.Teleport,
          Math.floor(lastPlace.x),
          Math.ceil(lastPlace.y),
          Math.floor(lastPlace.z),
        );
  return (
    <li class="entry">
      <PlayerAvatar name={name} />
      <span class="entry-text">
        <bdi class="clipped">{name}</bdi>
        {!present && <span class="soft small">{t("friends.away")}</span>}
      </span>
      {choices.length === 0 ? (
        <span class="chip">{roleName(role)}</span>
      ) : (
        <select
          class="button"
          aria-label={t("friends.role", { name })}
          value={role}
          onChange={(event) => controls.act(Action.SetRole, id, Number(event.currentTarget.value))}
        >
          {choices
            .filter((choice) => choice < hud.role)
            .map((choice) => (
              <option key={choice} value={choice}>
                {roleName(choice)}
              </option>
            ))}
        </select>
      )}
      <Button onClick={go}>{t("friends.join")}</Button>
    </li>
  );
}

export function People(props: HudProps): JSX.Element {
  const { presenter, hud } = props;
  const isHere = ({ id }: { id: number }): number => Number(hud.people.some((person) => person.id === id));
  const others = (presenter.reports.directory.value?.players ?? [])
    .filter(({ id }) => id !== hud.id)
    .sort((one, other) => isHere(other) - isHere(one));
  return (
    <section class="stack">
      <h3>{t("tools.friends")}</h3>
      {hud.role === Role.Owner && (
        <Toggle
          label={t("friends.build")}
          on={hud.guestsBuild}
          onChange={(on) => presenter.controls.act(Action.SetRole, 0, on ? Role.Builder : Role.Visitor)}
        />
      )}
      {others.length === 0 && <p class="soft small">{t("friends.none")}</p>}
      <ul class="entries">
        {others.map((player) => (
          <PlayerRow key={player.id} {...props} player={player} />
        ))}
      </ul>
      {presenter.ownWorld !== "" && <WorldLinkButton world={presenter.ownWorld} />}
    </section>
  );
}
