// The game's art in the DOM.

import "./pictures.css";
import type { JSX } from "preact";
import { baseOf, lookOf } from "#web/engine/looks";
import { t } from "./messages";
import { pictureUrl } from "./scene/art";

export function Picture({ name, label = "" }: { name: string; label?: string }): JSX.Element {
  return <img class="picture" src={pictureUrl(name)} alt={label} draggable={false} />;
}

export function TowerPicture({ id, level = 0 }: { id: string; level?: number }): JSX.Element {
  const turret = `turret-${id}-${level + 1}`;
  return (
    <span class="tower-picture">
      <Picture name={`tower-${id}-${level + 1}`} />
      {pictureUrl(turret) && <Picture name={turret} />}
    </span>
  );
}

export const describeEnemy = (id: string): string =>
  t("about.enemy", { name: t.named(`unit.${id}`), about: t.named(`about.${id}`) });

export function EnemyPicture({ id }: { id: string }): JSX.Element {
  const build = lookOf("enemies", id)?.image ? "whole" : baseOf("enemies", id);
  return (
    <span class={`enemy-picture ${build}`} title={describeEnemy(id)}>
      {build === "bat" && ["left", "right"].map((side) => <Picture key={side} name="wing" />)}
      <Picture name={`enemy-${id}`} label={t.named(`unit.${id}`)} />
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
