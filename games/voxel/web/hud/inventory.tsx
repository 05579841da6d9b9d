import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Action } from "#generated/voxel_generated";
import { device } from "#web/engine/input/device";
import { spoken } from "#web/text/language";
import { Dialog } from "#web/ui/dialog";
import { blockName } from "../blocks/names";
import { t } from "../messages";
import { keys } from "../preferences";
import type { HudProps } from "./hud";

/** So that "go" finds "gỗ". */
const unaccented = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .replaceAll("đ", "d");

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
  const { presenter, world } = props;
  const [typed, setTyped] = useState("");
  const items = useMemo(
    () => world.scenery.items.map(({ id, title }) => ({ id, name: blockName(title) })),
    [world, spoken.value],
  );
  const words = unaccented(typed).split(/\s+/);
  const found = items.filter(({ name }) => words.every((word) => unaccented(name).includes(word)));
  const close = (): void => presenter.controls.showPanel();
  const takeFirst = (event: Event): void => {
    event.preventDefault();
    if (found[0]) presenter.controls.act(Action.Hold, found[0].id);
    close();
  };
  const search = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const startTyping = ({ key, code }: KeyboardEvent): void => {
      if (/^\p{L}$/u.test(key) && keys.actionOf(code) !== "inventory") search.current?.focus();
    };
    addEventListener("keydown", startTyping);
    return () => removeEventListener("keydown", startTyping);
  }, []);
  return (
    <Dialog title={t("key.inventory")} wide onClose={close}>
      <Hotbar {...props} />
      <form onSubmit={takeFirst}>
        <input
          ref={search}
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      <div class="items">
        {found.map(({ id, name }) => (
          <button key={id} type="button" title={name} onClick={() => presenter.controls.act(Action.Hold, id)}>
            <img src={world.art.icon(id)} alt={name} draggable={false} />
          </button>
        ))}
        {found.length === 0 && <p class="soft">{t("search.none")}</p>}
      </div>
    </Dialog>
  );
}
