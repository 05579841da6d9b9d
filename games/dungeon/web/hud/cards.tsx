// Tooltip cards for the item or mob under the pointer.

import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import type { Controls } from "../controls";
import { t } from "../messages";
import { itemName, speciesName } from "../names";
import type { HudState } from "../presenter";
import { type Blow, type Item, ItemKind, type Mob, Mood, Verb } from "../wire";

/** Forward is to the right. The hero has a dot, unless the pattern is aimed elsewhere. */
function Pattern({ blows, aimed }: { blows: Blow[]; aimed: boolean }): JSX.Element {
  const left = Math.min(0, ...blows.map(({ x }) => x));
  const top = Math.min(0, ...blows.map(({ y }) => y));
  const place = (x: number, y: number): JSX.CSSProperties => ({
    gridArea: `${y - top + 1} / ${x - left + 1}`,
  });
  return (
    <div class="pattern">
      {!aimed && <i style={place(0, 0)} />}
      {blows.map(({ x, y, damage }) => (
        <b key={`${x},${y}`} style={place(x, y)}>
          {damage}
        </b>
      ))}
    </div>
  );
}

interface ItemCardProps {
  hud: HudState;
  item: Item;
  slot?: number;
  /** For the chosen item, which has buttons. */
  controls?: Controls;
  /** What another tap would do. */
  hint?: string;
}

export function ItemCard({
  hud: { floorInfo, view },
  item,
  slot = -1,
  controls,
  hint,
}: ItemCardProps): JSX.Element {
  const hits = view.hero.hitsToKill[slot] ?? view.hero.lyingHits[floorInfo.items.indexOf(item)];
  const takes = floorInfo.slots[slot];
  const button = (label: string, verb: Verb): JSX.Element => (
    <button type="button" class="button" onClick={() => controls?.order(verb, slot)}>
      {label}
    </button>
  );
  const use = item.kind === ItemKind.Consumable ? "use" : takes === ItemKind.Consumable ? "equip" : "remove";
  return (
    <div class={controls ? "note pane chosen" : "note pane"}>
      <div class="facts">
        <h3>{itemName(item)}</h3>
        {item.pattern.length > 0 && <Pattern blows={item.pattern} aimed={item.aimed} />}
        {item.traits.map(({ name, amount }) => (
          <p key={name}>{t.named(`trait.${name}`, { amount, count: amount })}</p>
        ))}
        {hits ? (
          <p>{t("item.hits", { count: hits, mob: speciesName(floorInfo, view.hero.quarry) })}</p>
        ) : null}
        {controls && takes === ItemKind.Spell && <p class="urgent">{t("item.aim")}</p>}
        {hint && <p class="soft">{hint}</p>}
      </div>
      {controls && (
        <div class="actions">
          {takes === ItemKind.Spell ? button(t("item.cast"), Verb.Cast) : button(t(`item.${use}`), Verb.Use)}
          {button(t("item.drop"), Verb.Drop)}
          {device.value === "touch" && (
            <button type="button" class="button" onClick={() => controls.deselect()}>
              {shell("cancel")}
            </button>
          )}
        </div>
      )}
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
      <p class="urgent">{t("mob.hits", { count: mob.hitsToKill })}</p>
      {hint && <p class="soft">{hint}</p>}
    </div>
  );
}
