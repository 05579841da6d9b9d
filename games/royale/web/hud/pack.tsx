// What the player carries: weapons, medicine, grenades, ammunition and armour.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { ItemKind, Life, type Rarity } from "#generated/royale_generated";
import { PlayerAvatar } from "#web/engine/people";
import { Icon } from "#web/ui/icon";
import { Action, weaponId } from "../client";
import { type Controls, keyFor, slotKeys } from "../controls";
import { t } from "../messages";
import { rarityColours } from "../rarity";
import { pictureUrl } from "../scene/art";
import { KeyHint } from "./help";
import type { HudState } from "./state";

const longPressMs = 550;

type PackProps = HudState & { controls: Controls };

export function ItemPicture({ id }: { id: string }): JSX.Element {
  return <img src={pictureUrl(`item-${id}`)} alt={t.named(`item.${id}`)} draggable={false} />;
}

interface ItemSlotProps {
  kind: string;
  label: string;
  rarity?: Rarity;
  onUse?(): void;
  onDrop(): void;
  children: ComponentChildren;
}

/** A click or tap uses it; a right-click or a long press drops it. It works while other fingers are down. */
function ItemSlot({ kind, label, rarity, onUse, onDrop, children }: ItemSlotProps): JSX.Element {
  const pressed = useRef<ReturnType<typeof setTimeout>>();
  const cancel = (): void => {
    clearTimeout(pressed.current);
    pressed.current = undefined;
  };
  const press = (event: PointerEvent): void => {
    const drop = (): void => {
      cancel();
      onDrop();
    };
    if (event.button === 2) drop();
    else pressed.current = setTimeout(drop, longPressMs);
  };
  const release = (): void => {
    if (pressed.current !== undefined) onUse?.();
    cancel();
  };
  return (
    <button
      type="button"
      class={`item-slot ${kind}`}
      style={rarity ? { "--rarity": rarityColours[rarity] } : undefined}
      tabIndex={-1}
      aria-label={label}
      title={label}
      onPointerDown={press}
      onPointerUp={release}
      onPointerLeave={cancel}
      onPointerCancel={cancel}
    >
      {children}
    </button>
  );
}

export function Weapons({ hud, matchInfo, controls }: PackProps): JSX.Element {
  return (
    <div class="weapons">
      {slotKeys.map((key, index) => {
        const slot = hud.slots[index];
        const isGun = slot !== undefined && slot.weapon > 0 && key !== "melee";
        const id = isGun || key === "melee" ? weaponId(matchInfo, slot?.weapon ?? 0) : undefined;
        const item = id ? t.named(`item.${id}`) : t("hud.empty");
        const held = index === hud.held;
        const use = (): void => controls.act(held ? Action.Reload : Action.Hold, index);
        return (
          <ItemSlot
            key={key}
            kind={`${key}${held ? " held" : ""}`}
            label={isGun ? t("hud.carried", { item, count: `${slot.loaded} + ${slot.spare}` }) : item}
            rarity={
              slot?.weapon ? matchInfo.items[matchInfo.weapons[slot.weapon]?.item ?? -1]?.rarity : undefined
            }
            onUse={use}
            onDrop={() => controls.act(Action.DropGun, index)}
          >
            <KeyHint action={key} />
            {id ? <ItemPicture id={id} /> : <span class="soft small">{t("hud.empty")}</span>}
            {isGun && (
              <span class={slot.loaded === 0 ? "rounds spent" : "rounds"}>
                <b>{slot.loaded}</b> {slot.spare}
              </span>
            )}
          </ItemSlot>
        );
      })}
    </div>
  );
}

/** There are more kinds than the screen has room for, so the others are shown only while they are carried. */
const alwaysShown = ["bandage", "medkit", "frag", "smoke"];

export function Supplies({
  hud,
  matchInfo,
  controls,
  kinds,
}: PackProps & { kinds: ItemKind[] }): JSX.Element {
  return (
    <div class={kinds.includes(ItemKind.Grenade) ? "supplies grenades" : "supplies"}>
      {matchInfo.items.map((about, item) => {
        const { id, kind, limit, inPlay, rarity } = about;
        const count = hud.carried[item] ?? 0;
        const usable = kind === ItemKind.Medicine || kind === ItemKind.Grenade || kind === ItemKind.Boost;
        const key = keyFor(about);
        const hasSlot = inPlay && (count > 0 || alwaysShown.includes(id));
        const wears = limit > 1 && (kind === ItemKind.Helmet || kind === ItemKind.Vest);
        return (
          kinds.includes(kind) &&
          hasSlot && (
            <ItemSlot
              key={id}
              kind={`${usable ? "usable" : "minor"}${count === 0 ? " none" : ""}`}
              label={t("hud.carried", { item: t.named(`item.${id}`), count })}
              rarity={rarity}
              onUse={usable ? () => controls.use(item) : undefined}
              onDrop={() => controls.act(Action.DropItem, item)}
            >
              {key && <KeyHint action={key} />}
              <ItemPicture id={id} />
              {wears && <span class="wear" style={{ "--share": count / limit }} />}
              {limit > 1 && !wears && <b class="count">{count}</b>}
            </ItemSlot>
          )
        );
      })}
    </div>
  );
}

export function Health({ hud, mates }: HudState): JSX.Element {
  const low = hud.life === Life.Knocked || hud.healthShare <= 0.3;
  return (
    <div
      class={low ? "health low" : "health"}
      style={{ "--share": hud.healthShare }}
      role="img"
      aria-label={`${t("hud.health")}: ${hud.health}`}
    >
      <span>
        <Icon name={hud.life === Life.Knocked ? "skull" : "heart"} /> {hud.health}
      </span>
      {hud.boost > 0 && <span class="boost" style={{ "--share": hud.boost }} />}
      <PlayerAvatar name={mates.find(({ own }) => own)?.name ?? ""} />
    </div>
  );
}
