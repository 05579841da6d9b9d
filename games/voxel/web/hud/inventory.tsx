import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Action } from "#generated/voxel_generated";
import { device } from "#web/engine/input/device";
import { spoken } from "#web/text/language";
import { Dialog } from "#web/ui/dialog";
import { blockName } from "../blocks/names";
import { search, searchable } from "../blocks/search";
import { isLetter } from "../controls";
import { t } from "../messages";
import type { HudProps } from "./panel";

export function Hotbar({ presenter, world, hud }: HudProps): JSX.Element {
  const nameOf = (item = 0): string =>
    blockName(world.scenery.items.find(({ id }) => id === item)?.title ?? "air");
  return (
    <div class="hotbar">
      <p key={`${hud.slot} ${hud.hotbar[hud.slot]}`}>{nameOf(hud.hotbar[hud.slot])}</p>
      {hud.hotbar.map((item, slot) => (
        <button
          key={slot}
          type="button"
          aria-label={t("slot", { number: slot + 1, name: nameOf(item) })}
          aria-pressed={slot === hud.slot}
          onClick={() => presenter.controls.act(Action.ChooseSlot, slot)}
        >
          {item > 0 && <img src={world.art.icon(item)} alt="" draggable={false} />}
          {device.value !== "touch" && <span>{slot + 1}</span>}
        </button>
      ))}
    </div>
  );
}

export function Inventory(props: HudProps): JSX.Element {
  const { controls } = props.presenter;
  const { scenery, art } = props.world;
  const [typed, setTyped] = useState("");
  const items = useMemo(() => scenery.items.map(searchable), [scenery, spoken.value]);
  const found = search(items, typed);
  const best = found === items ? undefined : found[0];
  const close = (): void => controls.showPanel();
  const takeBest = (event: Event): void => {
    event.preventDefault();
    if (best) controls.act(Action.Hold, best.id);
    if (found.length > 0) close();
  };
  const noteKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    // A search field would take the first Esc to clear itself.
    if (event.key === "Escape") close();
    const choosesSlot = /^[1-9]$/.test(event.key);
    if (choosesSlot) controls.act(Action.ChooseSlot, Number(event.key) - 1);
    // The key that opened the panel, or one that walks, may still be down.
    if (choosesSlot || event.key === "Escape" || (event.repeat && typed === "")) event.preventDefault();
  };
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // On a phone, the keyboard would cover the blocks.
    if (device.peek() !== "touch") field.current?.focus();
    const startTyping = (event: KeyboardEvent) => isLetter(event) && field.current?.focus();
    addEventListener("keydown", startTyping);
    return () => removeEventListener("keydown", startTyping);
  }, []);
  return (
    <Dialog title={t("key.inventory")} wide class="inventory" onClose={close}>
      <Hotbar {...props} />
      <form onSubmit={takeBest}>
        <input
          ref={field}
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={typed}
          onKeyDown={noteKey}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      <div class="items">
        {found.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            class={id === best?.id ? "best" : undefined}
            title={name}
            onClick={() => controls.act(Action.Hold, id)}
          >
            <img src={art.icon(id)} alt={name} draggable={false} />
          </button>
        ))}
        {found.length === 0 && <p class="soft">{t("search.none")}</p>}
      </div>
    </Dialog>
  );
}
