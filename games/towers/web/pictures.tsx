// The game's art in the DOM.

import "./pictures.css";
import type { JSX } from "preact";
import { baseOf, lookOf } from "#web/engine/looks";
import { kindAbout, kindName, t } from "./kinds/messages";
import { pictureUrl } from "./scene/art";
import { buildOf, soldierBuildOf } from "./scene/builds";

export function Picture({ name, label = "" }: { name: string; label?: string }): JSX.Element {
  return <img class="picture" src={pictureUrl(name)} alt={label} draggable={false} />;
}

export function TowerPicture({ id, art = 1 }: { id: string; art?: number }): JSX.Element {
  const turret = `turret-${id}-${art}`;
  return (
    <span class="tower-picture">
      <Picture name={`tower-${id}-${art}`} />
      {pictureUrl(turret) && <Picture name={turret} />}
    </span>
  );
}

export const describeEnemy = (id: string): string =>
  t("about.enemy", { name: kindName(id), about: kindAbout(id) });

export function EnemyPicture({ id }: { id: string }): JSX.Element {
  const base = lookOf("enemies", id)?.image ? "" : baseOf("enemies", id);
  const { stance } = buildOf(id);
  return (
    <span
      class={`enemy-picture ${stance.length > 0 ? "footed" : ""}`}
      data-base={base}
      title={describeEnemy(id)}
    >
      {base === "bat" && ["left", "right"].map((side) => <Picture key={side} name="wing" />)}
      <Picture name={`enemy-${id}`} label={kindName(id)} />
    </span>
  );
}

export function UnitPicture({ id }: { id: string }): JSX.Element {
  return (
    <span class={`enemy-picture unit-picture ${soldierBuildOf(id).stance.length > 0 ? "footed" : ""}`}>
      <Picture name={`unit-${id}`} />
    </span>
  );
}

export function Coins({ amount }: { amount: number | string }): JSX.Element {
  return (
    <span class="coins">
      <Picture name="coin" />
      {amount}
    </span>
  );
}

export function Stars({ count }: { count: number }): JSX.Element {
  return (
    <span class="stars" role="img" aria-label={t("stars", { count })}>
      {[0, 1, 2].map((place) => (
        <img key={place} class={place < count ? "earned" : ""} src={pictureUrl("star")} alt="" />
      ))}
    </span>
  );
}
