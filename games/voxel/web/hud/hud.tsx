import type { JSX } from "preact";
import { Action, Saving } from "#generated/voxel_generated";
import { device } from "#web/engine/input/device";
import { KeyList, type KeyRow } from "#web/engine/input/help";
import { Icon, IconButton } from "#web/ui/icon";
import { useDrops } from "#web/ui/picked-files";
import { toastError } from "#web/ui/toasts";
import { canLockPointer, type PanelName } from "../controls";
import { t } from "../messages";
import { type KeyAction, keys } from "../preferences";
import { BattleNote, BattlePanel } from "./battle";
import { ClipsPanel, placeFile } from "./clips";
import { HistoryPanel, RollbackNote } from "./history";
import { Hotbar, Inventory } from "./inventory";
import { MapPanel } from "./map";
import type { HudProps } from "./panel";
import { PasteBar, PasteKeys } from "./paste";
import { PlotNote, PlotsPanel } from "./plots";
import { SignPanel } from "./sign";
import { Tools } from "./tools";
import { TouchControls } from "./touch";
import { Tutorial } from "./tutorial";

const panels: Record<PanelName, (props: HudProps) => JSX.Element> = {
  inventory: Inventory,
  tools: Tools,
  map: MapPanel,
  clips: ClipsPanel,
  plots: PlotsPanel,
  history: HistoryPanel,
  battle: BattlePanel,
  sign: SignPanel,
};

/** Shown while the mouse is not captured and no panel is open. Clicks pass through it to the canvas. */
function ClickToPlay({ builds }: { builds: boolean }): JSX.Element {
  const look: KeyRow[] = canLockPointer ? [] : [[t("help.drag"), t("help.look")]];
  const building: KeyRow[] = [
    [t("help.left"), t("help.break")],
    [t("help.right"), t("help.place")],
    [keys.label("inventory"), t("key.inventory")],
    [keys.label("undo"), t("key.undo")],
  ];
  const visiting: KeyRow[] = [[t("help.right"), t("help.open")]];
  return (
    <section class="click-to-play panel stack">
      <h2>{t("click")}</h2>
      <KeyList
        rows={[
          [keys.label("forward", "left", "back", "right"), t("help.move")],
          ...look,
          [t("help.twice", { key: keys.label("rise") }), t("help.fly")],
          ...(builds ? building : visiting),
          [keys.label("tools"), t("key.tools")],
          ["Esc", t("help.pause")],
        ]}
      />
    </section>
  );
}

function SelectionInfo({ presenter: { controls }, hud }: HudProps): JSX.Element | null {
  if (hud.corners === 0) return null;
  const byKeys = device.value !== "touch";
  const row = (key: KeyAction): KeyRow => [keys.label(key), t(`key.${key}`)];
  const rows: KeyRow[] = [];
  if (hud.corners === 1) rows.push([keys.label("mark"), t("help.secondCorner")]);
  else if (hud.builds && hud.selectionFits)
    rows.push(row("fill"), row("replace"), row("copy"), row("moveBox"));
  if (hud.builds && hud.canPaste) rows.push(row("paste"));
  return (
    <div class="selection-info">
      <strong>{t(hud.selectionFits ? "box.size" : "box.tooLarge", { ...hud.selected })}</strong>
      {byKeys && <KeyList rows={[...rows, row("unmark")]} />}
      {!byKeys && hud.corners === 1 && (
        <IconButton
          icon="pin"
          label={t("help.secondCorner")}
          onClick={() => controls.act(Action.MarkCorner)}
        />
      )}
    </div>
  );
}

export function HudView({ covered, ...props }: HudProps & { covered: boolean }): JSX.Element {
  const { presenter, world, hud } = props;
  const { controls } = presenter;
  const touch = device.value === "touch";
  const OpenPanel = controls.panel.value && panels[controls.panel.value];
  const hasNote = presenter.reports.battle.value?.joined || presenter.reports.rollback.value !== undefined;
  useDrops((picking) => picking.then(([first]) => first && placeFile(controls, first.file), toastError));
  const held = hud.hotbar[hud.slot] ?? 0;
  return (
    <>
      <div class={touch ? "overlay touch" : "overlay"}>
        {touch && <TouchControls {...props} />}
        <div class="crosshair" />
        {!touch && !hud.pasting && held > 0 && (
          <img key={controls.swings.value} class="in-hand" src={world.art.icon(held)} alt="" />
        )}
        {touch && hud.pasting ? <PasteBar controls={controls} /> : <Hotbar {...props} />}
        <div class="top-notes">
          {hud.saving === Saving.Failing ? (
            <p class="unsaved" role="alert">
              {t("unsaved")}
            </p>
          ) : hasNote ? null : !hud.builds ? (
            <p class="standing">
              <Icon name="eye" /> {t("visitor")}
            </p>
          ) : (
            (touch || controls.engaged.value) && <Tutorial hud={hud} />
          )}
          <BattleNote {...props} />
          <RollbackNote {...props} />
          <PlotNote {...props} />
          {hud.pasting ? !touch && <PasteKeys /> : <SelectionInfo {...props} />}
        </div>
      </div>
      {!touch && !covered && !controls.engaged.value && <ClickToPlay builds={hud.builds} />}
      {OpenPanel && <OpenPanel {...props} />}
    </>
  );
}
