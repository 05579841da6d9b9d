// The choices of a talent and of a class.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "#web/ui/dialog";
import { bindings, type Controls, talentActions } from "../controls";
import { className, contentText, itemName, traitTexts } from "../names";
import type { HudState } from "../presenter";
import type { Pictures } from "../scene/pictures";
import { type FloorInfo, Verb } from "../wire";
import { t } from "./messages";

interface ChoiceProps {
  hud: HudState;
  pictures: Pictures;
  controls: Controls;
}

export const portraitOf = (floorInfo: FloorInfo, role: number, pictures: Pictures): string | undefined =>
  pictures.icon(pictures.named(`${floorInfo.classes[role]?.sprite}-down`));

/** Play goes on round it, until one is taken. */
export function Talents({ hud: { floorInfo, view }, pictures, controls }: ChoiceProps): JSX.Element {
  return (
    <section class="talents pane">
      <h3 class="urgent">{t("talent.choose")}</h3>
      {view.hero.offers.map((offer, place) => {
        const talent = floorInfo.items[offer];
        const action = talentActions[place];
        return (
          <button key={offer} type="button" class="choice" onClick={() => controls.order(Verb.Learn, place)}>
            <img src={pictures.icon(talent?.picture ?? 0)} alt="" />
            <span>
              <b>{itemName(talent)}</b>
              {traitTexts("trait", talent?.traits ?? []).join(" · ")}
            </span>
            {action && <kbd>{bindings.label(action)}</kbd>}
          </button>
        );
      })}
    </section>
  );
}

export function ClassChoice({ hud: { floorInfo, view }, pictures, controls }: ChoiceProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const become = (role: number): void => {
    controls.order(Verb.Become, role);
    setOpen(false);
  };
  return (
    <>
      <button type="button" class="pane" onClick={() => setOpen(true)}>
        {t("class.change")}
      </button>
      {open && (
        <Dialog title={t("class.change")} onClose={() => setOpen(false)}>
          {floorInfo.classes.map(({ name }, role) => (
            <button
              key={name}
              type="button"
              class="choice"
              aria-pressed={role === view.hero.role}
              onClick={() => become(role)}
            >
              <img src={portraitOf(floorInfo, role, pictures)} alt="" />
              <span>
                <b>{className(floorInfo, role)}</b>
                {contentText(`class.${name}.about`)}
              </span>
            </button>
          ))}
        </Dialog>
      )}
    </>
  );
}
