// What the panels of the HUD have in common.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Action } from "#generated/voxel_generated";
import { locale } from "#web/text/language";
import { t as shell } from "#web/text/messages";
import { Confirm } from "#web/ui/confirm";
import { Dialog } from "#web/ui/dialog";
import { IconButton } from "#web/ui/icon";
import type { Hud } from "../client";
import type { Controls, PanelName } from "../controls";
import { t } from "../messages";
import type { LoadedWorld, Presenter } from "../presenter";

export interface HudProps {
  presenter: Presenter;
  world: LoadedWorld;
  hud: Hud;
}

interface PanelProps {
  controls: Controls;
  name: Exclude<PanelName, "sign">;
  wide?: boolean;
  children: ComponentChildren;
}

export function Panel({ controls, name, wide, children }: PanelProps): JSX.Element {
  return (
    <Dialog title={t(`key.${name}`)} wide={wide} onClose={() => controls.showPanel()}>
      {children}
    </Dialog>
  );
}

export const timeText = (unixSeconds: number): string =>
  new Date(1000 * unixSeconds).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });

interface RemoveRecordProps {
  controls: Controls;
  id: number;
  question: string;
  text: string;
}

/** For a waypoint, a plot or a snapshot. It asks first. */
export function RemoveRecord({ controls, id, question, text }: RemoveRecordProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon="bin" label={shell("delete")} onClick={() => setAsking(true)} />
      {asking && (
        <Confirm
          title={question}
          text={text}
          action={shell("delete")}
          onConfirm={() => controls.act(Action.RemoveRecord, id)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
