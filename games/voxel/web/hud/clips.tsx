import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { FileButton } from "#web/ui/file-button";
import { toastError } from "#web/ui/toasts";
import { ClipList } from "../clips/clip-list";
import { type Clip, storeClip } from "../clips/clip-store";
import type { Controls } from "../controls";
import { t } from "../messages";
import { NameForm } from "./name-form";
import { type HudProps, Panel } from "./panel";

const place = (controls: Controls, { id }: Clip): void => controls.actAndClose(Action.LoadClip, 0, 0, 0, id);

/** Adds the file to the profile's clips, and shows it as a paste. */
export function placeFile(controls: Controls, file: File): void {
  storeClip(file).then((clip) => place(controls, clip), toastError);
}

export function ClipsPanel({ presenter: { controls }, hud }: HudProps): JSX.Element {
  return (
    <Panel controls={controls} name="clips">
      <p class="soft small">{t("clips.text")}</p>
      <FileButton label={t("clips.upload")} onChoose={([file]) => placeFile(controls, file)} />
      <NameForm
        label={t(hud.corners < 2 ? "clips.markFirst" : "clips.name")}
        action={t("clips.keep")}
        disabled={hud.corners < 2 || !hud.builds}
        onSubmit={(name) => controls.act(Action.SaveClip, 0, 0, 0, name)}
      />
      <ClipList onPlace={hud.builds ? (clip) => place(controls, clip) : undefined} />
    </Panel>
  );
}
