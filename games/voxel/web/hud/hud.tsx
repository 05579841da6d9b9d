import type { JSX } from "preact";
import { Saving } from "#generated/voxel_generated";
import { device } from "#web/engine/input/device";
import { KeyList, type KeyRow } from "#web/engine/input/help";
import { Icon } from "#web/ui/icon";
import type { Hud } from "../client";
import { canLockPointer } from "../controls";
import { t } from "../messages";
import { keys } from "../preferences";
import type { LoadedWorld, Presenter } from "../presenter";
import { Hotbar, Inventory } from "./inventory";
import { Tools } from "./tools";
import { TouchControls } from "./touch";
import { Tutorial } from "./tutorial";

export interface HudProps {
  presenter: Presenter;
  world: LoadedWorld;
  hud: Hud;
}

/** Shown while the mouse is not captured and no panel is open. Clicks pass through it to the canvas. */
function ClickToPlay(): JSX.Element {
  const look: KeyRow[] = canLockPointer ? [] : [[t("help.drag"), t("help.look")]];
  return (
    <section class="click-to-play panel stack">
      <h2>{t("click")}</h2>
      <KeyList
        rows={[
          [keys.label("forward", "left", "back", "right"), t("help.move")],
          ...look,
          [t("help.twice", { key: keys.label("rise") }), t("help.fly")],
          [t("help.left"), t("help.break")],
          [t("help.right"), t("help.place")],
          [keys.label("inventory"), t("key.inventory")],
          [keys.label("tools"), t("key.tools")],
          [keys.label("undo"), t("key.undo")],
          ["Esc", t("help.pause")],
        ]}
      />
    </section>
  );
}

function SelectionInfo({ hud }: HudProps): JSX.Element | null {
  if (hud.corners === 0) return null;
  const byKeys = device.value !== "touch";
  const next: KeyRow[] =
    hud.corners === 1
      ? [[keys.label("mark"), t("help.secondCorner")]]
      : [
          [keys.label("fill"), t("key.fill")],
          [keys.label("replace"), t("key.replace")],
          [keys.label("copy"), t("key.copy")],
        ];
  return (
    <div class="selection-info">
      <strong>{t(hud.selectionFits ? "box.size" : "box.tooLarge", { ...hud.selected })}</strong>
      {byKeys && <KeyList rows={[...next, [keys.label("unmark"), t("key.unmark")]]} />}
    </div>
  );
}

export function HudView({ covered, ...props }: HudProps & { covered: boolean }): JSX.Element {
  const { presenter, world, hud } = props;
  const { controls } = presenter;
  const touch = device.value === "touch";
  const held = hud.hotbar[hud.slot] ?? 0;
  return (
    <>
      <div class={touch ? "overlay touch" : "overlay"}>
        {touch && <TouchControls {...props} />}
        {(touch || controls.engaged.value) && <Tutorial hud={hud} />}
        <div class="crosshair" />
        {!touch && held > 0 && (
          <img key={controls.swings.value} class="in-hand" src={world.art.icon(held)} alt="" />
        )}
        <Hotbar {...props} />
        <SelectionInfo {...props} />
        {!hud.builds && (
          <p class="standing">
            <Icon name="eye" /> {t("visitor")}
          </p>
        )}
      </div>
      {hud.saving === Saving.Failing && (
        <p class="unsaved" role="alert">
          {t("unsaved")}
        </p>
      )}
      {!touch && !covered && !controls.engaged.value && <ClickToPlay />}
      {controls.panel.value === "inventory" && <Inventory {...props} />}
      {controls.panel.value === "tools" && <Tools {...props} />}
    </>
  );
}
