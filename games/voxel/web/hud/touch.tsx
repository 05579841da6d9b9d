import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Action } from "#generated/voxel_generated";
import { swapSticks } from "#web/base/stored";
import { TouchStick } from "#web/engine/input/touch-stick";
import { Icon, IconButton } from "#web/ui/icon";
import { t } from "../messages";
import type { HudProps } from "./panel";

interface TouchButtonProps {
  icon: string;
  /** Its place among the others, if that is not named after its icon. */
  area?: string;
  label: string;
  onDown(): void;
  onUp?(): void;
}

function TouchButton({ icon, area = icon, label, onDown, onUp }: TouchButtonProps): JSX.Element {
  const whenReleased = useRef<() => void>();
  const press = (): void => {
    whenReleased.current = onUp;
    onDown();
  };
  const release = (): void => {
    whenReleased.current?.();
    whenReleased.current = undefined;
  };
  // A button that goes away under a finger never hears of the finger lifting.
  useEffect(() => release, [icon]);
  return (
    <button
      type="button"
      class={area}
      style={{ gridArea: area }}
      aria-label={label}
      onPointerDown={press}
      onPointerUp={release}
      onPointerCancel={release}
    >
      <Icon name={icon} />
    </button>
  );
}

/** One thumb walks. The other looks around by dragging on the world, and presses the buttons. */
export function TouchControls({ presenter: { controls }, hud }: HudProps): JSX.Element {
  const holding = (way: "rise" | "sink") => ({
    label: t(`key.${way}`),
    onDown: () => controls.touchInput.held.add(way),
    onUp: () => controls.touchInput.held.delete(way),
  });
  const once = (action: Action) => ({ onDown: () => controls.act(action) });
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
        <TouchButton icon="wing" label={t(hud.flying ? "walk" : "help.fly")} {...once(Action.ToggleFlight)} />
        <TouchButton icon="up" {...holding("rise")} />
        {hud.flying && <TouchButton icon="down" {...holding("sink")} />}
        {hud.pasting ? (
          <>
            <TouchButton icon="close" area="pick" label={t("paste.cancel")} {...once(Action.CancelPaste)} />
            <TouchButton icon="check" area="cube" label={t("paste.here")} {...once(Action.Paste)} />
          </>
        ) : (
          <>
            {hud.builds && <TouchButton icon="pick" label={t("help.break")} {...repeating(Action.Remove)} />}
            <TouchButton
              icon={hud.builds ? "cube" : "hand"}
              area="cube"
              label={t(hud.builds ? "help.place" : "help.open")}
              {...repeating(Action.Place)}
            />
          </>
        )}
      </div>
      <div class="shortcuts">
        {hud.builds && hud.canUndo && (
          <IconButton icon="undo" label={t("key.undo")} onClick={() => controls.act(Action.Undo)} />
        )}
        <IconButton icon="tools" label={t("key.tools")} onClick={() => controls.showPanel("tools")} />
        <IconButton icon="grid" label={t("key.inventory")} onClick={() => controls.showPanel("inventory")} />
      </div>
    </>
  );
}
