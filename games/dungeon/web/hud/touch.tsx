import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "#web/ui/icon";
import type { Action, Controls } from "../controls";
import { t } from "../messages";
import type { Pictures } from "../scene/pictures";
import { actionName } from "./help";

const directions: Action[] = ["up", "left", "right", "down"];

/** A direction pad for the left thumb, and the commonest actions for the right. */
export function TouchControls({
  controls,
  pictures,
}: {
  controls: Controls;
  pictures: Pictures;
}): JSX.Element {
  const held = useRef<Action>();
  const release = (): void => {
    held.current = undefined;
  };
  const button = (action: Action, face: JSX.Element): JSX.Element => (
    <button
      key={action}
      type="button"
      class={`pad-${action}`}
      aria-label={actionName(action)}
      onPointerDown={() => {
        held.current = action;
        controls.press(action, () => held.current === action);
      }}
      onPointerUp={release}
      onPointerCancel={release}
    >
      {face}
    </button>
  );
  return (
    <>
      <div class="pad">
        {directions.map((action) => button(action, <Icon name="up" />))}
        {button("wait", <Icon name="pause" />)}
      </div>
      <div class="thumb">
        {button("explore", <span>{t("action.explore")}</span>)}
        {button("strike", <img class="blade" src={pictures.icon(pictures.named("sword"))} alt="" />)}
      </div>
    </>
  );
}
