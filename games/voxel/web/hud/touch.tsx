import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { swapSticks } from "#web/base/stored";
import { TouchStick } from "#web/engine/input/touch-stick";
import { Icon, IconButton } from "#web/ui/icon";
import { t } from "../messages";
import type { HudProps } from "./hud";

interface TouchButtonProps {
  icon: string;
  label: string;
  onDown(): void;
  onUp?(): void;
}

function TouchButton({ icon, label, onDown, onUp }: TouchButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={icon}
      style={{ gridArea: icon }}
      aria-label={label}
      onPointerDown={onDown}
      onPointerUp={onUp}
      onPointerCancel={onUp}
    >
      <Icon name={icon} />
    </button>
  );
}

/** One thumb walks. The other looks around by dragging on the world, and presses the buttons. */
export function TouchControls({ presenter: { controls }, hud }: HudProps): JSX.Element {
  const rise = (to: number) => (): void => {
    controls.touchInput.rise = to;
  };
  const repeating = (action: Action) => ({
    onDown: () => controls.hold(action),
    onUp: () => controls.releaseHeld(),
  });
  return (
    <>
      <TouchStick
        side={swapSticks.value ? "right" : "left"}
        label={t("help.move")}
        onTilt={(tilt) => {
          controls.touchInput.walk = tilt;
        }}
      />
      <div class={swapSticks.value ? "pads left" : "pads"}>
        <TouchButton
          icon="wing"
          label={t(hud.flying ? "walk" : "help.fly")}
          onDown={() => controls.act(Action.ToggleFlight)}
        />
        <TouchButton icon="up" label={t("key.rise")} onDown={rise(1)} onUp={rise(0)} />
        {hud.flying && <TouchButton icon="down" label={t("key.sink")} onDown={rise(-1)} onUp={rise(0)} />}
        <TouchButton icon="pick" label={t("help.break")} {...repeating(Action.Remove)} />
        <TouchButton icon="cube" label={t("help.place")} {...repeating(Action.Place)} />
      </div>
      <div class="shortcuts">
        {hud.corners === 1 && (
          <IconButton
            icon="pin"
            label={t("help.secondCorner")}
            onClick={() => controls.act(Action.MarkCorner)}
          />
        )}
        <IconButton icon="undo" label={t("key.undo")} onClick={() => controls.act(Action.Undo)} />
        <IconButton icon="tools" label={t("key.tools")} onClick={() => controls.showPanel("tools")} />
        <IconButton icon="grid" label={t("key.inventory")} onClick={() => controls.showPanel("inventory")} />
      </div>
    </>
  );
}
