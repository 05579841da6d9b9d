import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { KeyList, type KeyRow, SwapSticks, useControlsHint } from "#web/engine/input/help";
import { KeyBadge } from "#web/engine/input/key-badge";
import { KeyEditor } from "#web/engine/input/key-editor";
import { type KeyAction, keys, padButtons } from "../controls";
import { t } from "../messages";
import { hintsShown } from "../practice";

const hintMs = 15_000;

const padHelp = (): KeyRow[] => [
  ["L", t("help.move")],
  ["R", t("help.aim")],
  ["RT", t("help.trigger")],
  ["A", t("key.interact")],
  ["X", t("key.reload")],
  ["LB RB", t("help.weapons")],
  ["◀ ▶", t("help.heal")],
  ["LT", t("item.frag")],
  ["Back", t("key.boost")],
  ["RS", t("item.smoke")],
  ["Y", t("key.map")],
  ["B", t("key.ping")],
  ["▼", t("key.drop")],
  ["▲", t("emote.1")],
];

function keyboardHelp(): KeyRow[] {
  return [
    [keys.label("up", "left", "down", "right"), t("help.move")],
    [t("help.mouse"), t("help.fire")],
    [keys.label("interact"), t("key.interact")],
    [keys.label("reload"), t("key.reload")],
    [keys.label("firstGun", "secondGun", "melee"), t("help.weapons")],
    [keys.label("bandage", "medkit", "boost"), t("help.heal")],
    [keys.label("frag", "smoke"), t("help.grenades")],
    [keys.label("map"), t("key.map")],
  ];
}

/** The key or button for an action, on the device in use. */
export function KeyHint({ action }: { action: KeyAction }): JSX.Element | null {
  const onPad = Object.entries(padButtons).find(([, press]) => press === action)?.[0];
  const label = {
    keyboard: keys.label(action),
    gamepad: onPad?.replace("Left", "◀").replace("Right", "▶"),
    touch: undefined,
  }[device.value];
  return label ? <KeyBadge label={label} /> : null;
}

/** The controls, for the first seconds of a player's first few matches. */
export function ControlsHint(): JSX.Element | null {
  if (!useControlsHint(hintsShown, hintMs)) return null;
  return (
    <div class="lesson glass">
      {device.value === "touch" ? (
        t("help.touchShort")
      ) : (
        <KeyList rows={device.value === "gamepad" ? padHelp() : keyboardHelp()} />
      )}
    </div>
  );
}

export function ControlsHelp(): JSX.Element {
  if (device.value === "gamepad") return <KeyList rows={padHelp()} />;
  return (
    <>
      <p class="soft small">{t(`help.${device.value}`)}</p>
      {device.value === "touch" ? (
        <SwapSticks />
      ) : (
        <KeyEditor bindings={keys} describe={(action) => t(`key.${action}`)} />
      )}
    </>
  );
}
