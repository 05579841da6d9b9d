import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { bindings, type Controls, spellActions } from "../controls";
import { t } from "../messages";
import { itemName } from "../names";
import type { HudState } from "../presenter";
import type { Pictures } from "../scene/pictures";
import { type Item, ItemKind, itemIn, showsCharges, slotsOf, Verb } from "../wire";
import { t as hud } from "./messages";

interface SlotsProps {
  hud: HudState;
  pictures: Pictures;
  hovered: Signal<number | undefined>;
  controls: Controls | undefined;
  kind: ItemKind;
}

const placeholders: Partial<Record<ItemKind, string>> = {
  [ItemKind.Weapon]: "sword",
  [ItemKind.Accessory]: "ring",
  [ItemKind.Spell]: "lightning",
};
const dragType = "application/x-dungeon-slot";

/** Without a brand, it marks one that is not known yet. */
function BrandMark({ brand }: { brand: Item | undefined }): JSX.Element {
  return (
    <span class={brand?.curse ? "brand cursed" : "brand"}>{brand ? (brand.curse ? "×" : "+") : "?"}</span>
  );
}

/** The hero's slots of one kind. */
export function Slots({
  hud: { floorInfo, view },
  pictures,
  hovered,
  controls,
  kind,
}: SlotsProps): JSX.Element {
  const hover = (slot?: number): void => {
    hovered.value = device.peek() === "touch" ? undefined : slot;
  };
  const drop = (event: DragEvent, slot: number): void => {
    event.preventDefault();
    const from = event.dataTransfer?.getData(dragType);
    if (from) controls?.move(Number(from), slot);
  };
  const name = kind === ItemKind.Ability ? hud("action.ability") : t.named(`slot.${ItemKind[kind]}`);
  return (
    <div class={`slots ${ItemKind[kind].toLowerCase()}`}>
      {slotsOf(floorInfo, kind).map((slot, i) => {
        const item = itemIn(floorInfo, view.hero, slot);
        const icon = pictures.icon(item?.picture ?? pictures.named(placeholders[kind] ?? ""));
        const action = kind === ItemKind.Spell ? spellActions[i] : kind === ItemKind.Ability && "ability";
        const charges = view.hero.charges[slot] ?? 0;
        const brand = view.hero.brands[slot] ?? -1;
        return (
          <button
            key={slot}
            type="button"
            class={`slot${item ? "" : " vacant"}${view.hero.dry.includes(slot) ? " dry" : ""}`}
            aria-label={
              item ? t("slot.holds", { slot: name, item: itemName(item) }) : t("slot.empty", { slot: name })
            }
            aria-pressed={controls?.chosen.value === slot}
            draggable={item !== undefined}
            onClick={() => controls?.clickSlot(slot, device.peek() !== "touch")}
            onContextMenu={() => device.peek() !== "touch" && controls?.order(Verb.Drop, slot)}
            onPointerEnter={() => hover(slot)}
            onPointerLeave={() => hover()}
            onDragStart={(event) => event.dataTransfer?.setData(dragType, String(slot))}
            onDragOver={(event) => event.preventDefault()}
            onDrop={(event) => drop(event, slot)}
          >
            {icon && <img src={icon} alt="" draggable={false} />}
            {item && item.tier > 0 && <span class="tier">{"◆".repeat(item.tier)}</span>}
            {item && showsCharges(item, charges) && <span class="charges">{charges}</span>}
            {item && brand !== -1 && <BrandMark brand={floorInfo.items[brand]} />}
            {action && <span class="key" data-key={bindings.label(action)} />}
          </button>
        );
      })}
    </div>
  );
}
