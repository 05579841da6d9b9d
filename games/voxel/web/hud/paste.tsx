// The controls of the paste preview.

import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { KeyList } from "#web/engine/input/help";
import { IconButton } from "#web/ui/icon";
import { type Controls, pasteMoves } from "../controls";
import { t } from "../messages";
import { keys } from "../preferences";

export function PasteKeys(): JSX.Element {
  return (
    <div class="selection-info">
      <KeyList
        rows={[
          [keys.label("paste"), t("paste.here")],
          [keys.label("replace"), t("paste.turn")],
          [keys.label("fill"), t("paste.mirror")],
          [keys.label("pasteLeft", "pasteAway", "pasteNearer", "pasteRight"), t("paste.move")],
          [keys.label("pasteUp", "pasteDown"), t("paste.height")],
          [keys.label("unmark"), t("paste.cancel")],
        ]}
      />
    </div>
  );
}

/** On a touch screen, it takes the hotbar's place. The first four buttons are turned to point their ways. */
export function PasteBar({ controls }: { controls: Controls }): JSX.Element {
  const move = (key: keyof typeof pasteMoves, icon: string): JSX.Element => (
    <IconButton
      icon={icon}
      label={t(`key.${key}`)}
      onClick={() => controls.act(Action.MovePaste, ...pasteMoves[key])}
    />
  );
  return (
    <div class="paste-bar">
      {move("pasteLeft", "arrow")}
      {move("pasteAway", "arrow")}
      {move("pasteNearer", "arrow")}
      {move("pasteRight", "arrow")}
      {move("pasteUp", "up")}
      {move("pasteDown", "down")}
      <IconButton icon="reload" label={t("paste.turn")} onClick={() => controls.act(Action.TurnPaste)} />
      <IconButton icon="mirror" label={t("paste.mirror")} onClick={() => controls.act(Action.MirrorPaste)} />
    </div>
  );
}
