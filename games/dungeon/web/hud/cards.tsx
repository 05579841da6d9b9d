// Tooltip cards for an item, a mob, a friend or the ground.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import type { Controls } from "../controls";
import type { KnownCell } from "../known-map";
import { t } from "../messages";
import { className, contentName, contentText, heroName, itemName, speciesName, traitTexts } from "../names";
import type { HudState } from "../presenter";
import {
  type Blow,
  Ground,
  type Hero,
  type Item,
  ItemKind,
  isCastable,
  type Mob,
  Mood,
  type Species,
  showsCharges,
  Verb,
} from "../wire";
import { t as words } from "./messages";

const paragraphs = (texts: string[]): JSX.Element[] => texts.map((text) => <p key={text}>{text}</p>);

/** Forward is to the right. The hero has a dot, unless the pattern is aimed elsewhere. */
function Pattern({ blows, aimed }: { blows: Blow[]; aimed: boolean }): JSX.Element {
  const left = Math.min(0, ...blows.map(({ x }) => x));
  const top = Math.min(0, ...blows.map(({ y }) => y));
  const place = (x: number, y: number): JSX.CSSProperties => ({
    gridArea: `${y - top + 1} / ${x - left + 1}`,
  });
  return (
    <div class={top < -3 ? "pattern large" : "pattern"}>
      {!aimed && <i style={place(0, 0)} />}
      {blows.map(({ x, y, damage }) => (
        <b key={`${x},${y}`} style={place(x, y)}>
          {damage || ""}
        </b>
      ))}
    </div>
  );
}

/** What is true of every item of its kind. */
export function ItemFacts({ item }: { item: Item }): JSX.Element {
  return (
    <>
      <h3>{itemName(item)}</h3>
      {item.pattern.length > 0 && <Pattern blows={item.pattern} aimed={item.aimed} />}
      {item.disguise && <p>{words("item.unknown")}</p>}
      {paragraphs(traitTexts("trait", item.traits))}
    </>
  );
}

export function SpeciesFacts({ species }: { species: Species }): JSX.Element {
  return <>{paragraphs(traitTexts("habit", species.habits))}</>;
}

/** Without a brand, it tells of one that is not known yet. */
function Brand({ brand }: { brand: Item | undefined }): JSX.Element {
  if (!brand) return <p class="enchanted">{words("brand.unknown")}</p>;
  const values = { name: itemName(brand), traits: traitTexts("trait", brand.traits).join(" · ") };
  return (
    <p class={brand.curse ? "cursed" : "enchanted"}>{words(brand.curse ? "brand.curse" : "brand", values)}</p>
  );
}

interface ItemActionsProps {
  hud: HudState;
  item: Item;
  slot: number;
  controls: Controls;
}

function ItemActions({ hud: { floorInfo, view }, item, slot, controls }: ItemActionsProps): JSX.Element {
  const [isGiving, setGiving] = useState(false);
  const order =
    (verb: Verb, x = 0) =>
    () =>
      controls.order(verb, slot, { x, y: 0 });
  const isUsedUp = [ItemKind.Consumable, ItemKind.Potion, ItemKind.Scroll].includes(item.kind);
  const use = isUsedUp ? "use" : floorInfo.slots[slot] === ItemKind.Consumable ? "equip" : "remove";
  const casts = isCastable(floorInfo, view.hero, slot);
  const isCarried = item.kind !== ItemKind.Ability;
  const actions: [label: ComponentChildren, onClick: () => void][] = [];
  if (isGiving) {
    for (const friend of view.friends)
      actions.push([
        <bdi key={friend.number} class="clipped">
          {heroName(floorInfo, friend)}
        </bdi>,
        order(Verb.Give, friend.number),
      ]);
  } else {
    if (casts)
      actions.push([
        item.kind === ItemKind.Spell ? t("item.cast") : words("item.useAhead"),
        order(Verb.Cast),
      ]);
    if (!casts || use === "equip") actions.push([t(`item.${use}`), order(Verb.Use)]);
    if (isCarried) actions.push([t("item.drop"), order(Verb.Drop)]);
    if (isCarried && view.friends.length > 0) actions.push([words("item.give"), () => setGiving(true)]);
  }
  if (device.value === "touch") actions.push([shell("cancel"), () => controls.deselect()]);
  return (
    <div class={actions.length > 3 ? "actions many" : "actions"}>
      {actions.map(([label, onClick], place) => (
        <button key={place} type="button" class="button" onClick={onClick}>
          {label}
        </button>
      ))}
    </div>
  );
}

interface ItemCardProps {
  hud: HudState;
  item: Item;
  slot?: number;
  /** For one that lies in the dungeon. */
  tag?: { price: number; charges: number; brand: number };
  /** For the chosen item, which has buttons. */
  controls?: Controls;
  /** What another tap would do, or what taking it means. */
  hint?: string;
}

export function ItemCard({ hud, item, slot = -1, tag, controls, hint }: ItemCardProps): JSX.Element {
  const { floorInfo, view } = hud;
  const { hero } = view;
  const hits = hero.hitsToKill[slot] ?? hero.lyingHits[floorInfo.items.indexOf(item)];
  const { price = 0, charges = hero.charges[slot] ?? 0, brand = hero.brands[slot] ?? -1 } = tag ?? {};
  const isAimed = floorInfo.slots[slot] === ItemKind.Spell || hero.aims.some((aim) => aim.slot === slot);
  return (
    <div class={controls ? "note pane chosen" : "note pane"}>
      <div class="facts">
        <ItemFacts item={item} />
        {brand !== -1 && <Brand brand={floorInfo.items[brand]} />}
        {showsCharges(item, charges) && (
          <p>
            {words(item.kind === ItemKind.Ability ? "item.cooling" : "item.charges", { amount: charges })}
          </p>
        )}
        {hits ? <p>{t("item.hits", { count: hits, mob: speciesName(floorInfo, hero.quarry) })}</p> : null}
        {price > 0 && <p class="urgent">{words("item.price", { price, gold: view.gold })}</p>}
        {controls && isAimed && <p class="urgent">{t("item.aim")}</p>}
        {hint && <p class="soft">{hint}</p>}
      </div>
      {controls && <ItemActions key={slot} hud={hud} item={item} slot={slot} controls={controls} />}
    </div>
  );
}

export function GroundCard({ cell: { ground, fire, gas, visible } }: { cell: KnownCell }): JSX.Element {
  const names = [
    visible && fire > 0 && "Fire",
    visible && gas > 0 && "Gas",
    ground !== Ground.Plain && Ground[ground],
  ];
  return (
    <div class="note pane facts">
      {names.flatMap((name) =>
        name
          ? [
              <h3 key={name}>{contentName("ground", name)}</h3>,
              <p key={`${name}.about`}>{contentText(`ground.${name}.about`)}</p>,
            ]
          : [],
      )}
    </div>
  );
}

export function HeroCard({ hud: { floorInfo }, hero }: { hud: HudState; hero: Hero }): JSX.Element {
  const talents = hero.talents.map((talent) => itemName(floorInfo.items[talent]));
  return (
    <div class="note pane facts">
      <h3>
        <bdi>{heroName(floorInfo, hero)}</bdi>{" "}
        <small>
          {hero.health} / {hero.fullHealth}
        </small>
      </h3>
      <p>{[className(floorInfo, hero.role), t("level", { level: hero.level }), ...talents].join(" · ")}</p>
      {paragraphs(traitTexts("status", hero.statuses))}
    </div>
  );
}

export function MobCard({
  hud: { floorInfo },
  mob,
  hint,
}: {
  hud: HudState;
  mob: Mob;
  hint?: string;
}): JSX.Element {
  const species = floorInfo.species[mob.species];
  const notes = [
    mob.hostile ? t.named(`mood.${Mood[mob.mood]}`) : t("mob.peaceful"),
    mob.frozen && t("mob.frozen"),
    mob.poisoned && t("mob.poisoned"),
    species?.crossesWalls && t("mob.crossesWalls"),
    species?.splits && t("mob.splits"),
    ...traitTexts("status", mob.statuses),
  ];
  return (
    <div class="note pane facts">
      <h3>
        {speciesName(floorInfo, mob.species)}{" "}
        <small>
          {mob.health} / {mob.fullHealth}
        </small>
      </h3>
      <p>{notes.filter(Boolean).join(" · ")}</p>
      {species && <SpeciesFacts species={species} />}
      <p class="urgent">{t("mob.hits", { count: mob.hitsToKill })}</p>
      {hint && <p class="soft">{hint}</p>}
    </div>
  );
}
