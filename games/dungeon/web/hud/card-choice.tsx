// Which card the HUD shows: a slot's, or else that of what is pointed at, or else that of what the prompt is about.

import type { JSX } from "preact";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import type { Controls } from "../controls";
import { t } from "../messages";
import type { HudState } from "../presenter";
import { Ground, isModern, itemIn, PropKind, sameCell } from "../wire";
import { GroundCard, HeroCard, ItemCard, MobCard } from "./cards";
import { t as words } from "./messages";

function propCard(hud: HudState, index: number, tapHint?: string): JSX.Element | null {
  const prop = hud.view.props[index];
  const item = hud.floorInfo.items[prop?.item ?? -1];
  const tag = hud.view.tags.find((each) => each.prop === index);
  const hint =
    prop?.kind === PropKind.Offer
      ? words("item.offer")
      : prop?.kind === PropKind.Trap
        ? words("item.trap")
        : tapHint;
  return item ? <ItemCard hud={hud} item={item} tag={tag} hint={hint} /> : null;
}

function cellCard(hud: HudState, cell: Vector, tapped: boolean): JSX.Element | null {
  const { view, knownMap, floorInfo } = hud;
  const mob = view.mobs.find((one) => sameCell(one, cell));
  if (mob) return <MobCard hud={hud} mob={mob} hint={tapped ? t("mob.tapAgain") : undefined} />;
  const friend = view.friends.find((one) => sameCell(one, cell));
  if (friend) return <HeroCard hud={hud} hero={friend} />;
  const prop = view.props.findIndex((one) => one.item >= 0 && sameCell(one, cell));
  if (prop >= 0) return propCard(hud, prop, tapped ? t("item.tapAgain") : undefined);
  const isUnderfoot = sameCell(cell, view.hero);
  // A tap also sends the hero there, and its card should not outlast the walk.
  if (tapped && isUnderfoot) return null;
  const known = knownMap.at(cell.x, cell.y);
  if (known && (known.ground !== Ground.Plain || (known.visible && known.fire + known.gas > 0)))
    return <GroundCard cell={known} />;
  return isUnderfoot && isModern(floorInfo) ? <HeroCard hud={hud} hero={view.hero} /> : null;
}

export function cardFor(
  hud: HudState,
  pointed: Vector | undefined,
  hovered: number | undefined,
  controls: Controls | undefined,
): JSX.Element | null {
  const { floorInfo, view } = hud;
  const chosen = controls?.chosen.value;
  const slot = chosen ?? hovered;
  const item = itemIn(floorInfo, view.hero, slot);
  if (item)
    return <ItemCard hud={hud} item={item} slot={slot} controls={slot === chosen ? controls : undefined} />;
  return (pointed && cellCard(hud, pointed, controls !== undefined && device.value === "touch")) ?? null;
}

export const promptCard = (hud: HudState): JSX.Element | null =>
  isModern(hud.floorInfo) ? propCard(hud, hud.view.hero.prospectProp) : null;
