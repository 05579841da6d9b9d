import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { type Action, bindings } from "../keys";

/** The key that presses the button that it is in. */
export function Hotkey({ action }: { action: Action | undefined }): JSX.Element | null {
  return action && device.value === "keyboard" ? <KeyBadge label={bindings.label(action)} /> : null;
}
