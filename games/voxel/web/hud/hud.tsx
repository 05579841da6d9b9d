import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { device } from "#shell/input/device";
import { stored } from "#shell/stored";
import { Icon } from "#shell/ui/icon";
import type { Hud } from "../core";
import { t } from "../messages";
import { type KeyAction, keys } from "../preferences";
import { Saving } from "../wire";
import type { Visit, WorldLoop } from "../world-loop";
import { Hotbar, Inventory } from "./inventory";
import { Stats } from "./stats";
import { Tools } from "./tools";
import { TouchControls } from "./touch";

export interface HudProps {
  loop: WorldLoop;
  visit: Visit;
  hud: Hud;
}

const visitsTaught = stored("voxel.taught", 0);
const visitsToTeach = 2;

function Keys({ rows }: { rows: [string, Parameters<typeof t>[0]][] }): JSX.Element {
  return (
    <ul class="key-list">
      {rows.map(([label, meaning]) => (
        <li key={meaning}>
          <kbd>{label}</kbd> {t(meaning)}
        </li>
      ))}
    </ul>
  );
}

const labels = (...actions: KeyAction[]): string => actions.map((action) => keys.label(action)).join(" ");

/** Shown whenever the pointer is free and nothing else is open. A click anywhere goes through it to the world. */
function Invitation(): JSX.Element {
  return (
    <section class="invitation panel stack">
      <h2>{t("click")}</h2>
      <Keys
        rows={[
          [labels("forward", "left", "back", "right"), "help.move"],
          [t("help.twice", { key: labels("rise") }), "help.fly"],
          [t("help.left"), "help.break"],
          [t("help.right"), "help.place"],
          [labels("inventory"), "key.inventory"],
          [labels("tools"), "key.tools"],
          [labels("undo"), "key.undo"],
          ["Esc", "help.pause"],
        ]}
      />
    </section>
  );
}

function TouchLesson(): JSX.Element | null {
  useEffect(() => () => void ++visitsTaught.value, []);
  return visitsTaught.peek() < visitsToTeach ? <p class="touch-lesson">{t("help.touch")}</p> : null;
}

function Marking({ hud }: HudProps): JSX.Element | null {
  if (hud.corners === 0) return null;
  const byKeys = device.value !== "touch";
  const next: Parameters<typeof Keys>[0]["rows"] =
    hud.corners === 1
      ? [[labels("mark"), "help.secondCorner"]]
      : [
          [labels("fill"), "box.fill"],
          [labels("replace"), "box.replace"],
          [labels("copy"), "box.copy"],
        ];
  return (
    <div class="marking">
      <strong>{t(hud.selectionFits ? "box.size" : "box.tooLarge", { ...hud.selected })}</strong>
      {byKeys && <Keys rows={[...next, [labels("unmark"), "box.unmark"]]} />}
    </div>
  );
}

export function HudView({ covered, ...props }: HudProps & { covered: boolean }): JSX.Element {
  const { loop, visit, hud } = props;
  const { controls } = loop;
  const touch = device.value === "touch";
  const held = hud.hotbar[hud.slot] ?? 0;
  return (
    <>
      <div class={touch ? "overlay touch" : "overlay"}>
        {touch && <TouchControls {...props} />}
        {touch && <TouchLesson />}
        <div class="crosshair" />
        {!touch && held > 0 && (
          <img key={controls.swings.value} class="in-hand" src={visit.art.icon(held)} alt="" />
        )}
        <Hotbar {...props} />
        <Marking {...props} />
        {controls.showsStats.value && <Stats {...props} />}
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
      {!touch && !covered && !controls.locked.value && <Invitation />}
      {controls.panel.value === "inventory" && <Inventory {...props} />}
      {controls.panel.value === "tools" && <Tools {...props} />}
    </>
  );
}
