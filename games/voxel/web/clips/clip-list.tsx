import "../entries.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents } from "#web/api/api";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { ConfirmDelete } from "#web/ui/confirm-delete";
import { IconButton, IconLink } from "#web/ui/icon";
import { NameDialog } from "#web/ui/name-dialog";
import { toastError } from "#web/ui/toasts";
import { t } from "../messages";
import { type Clip, clipsAdded, listClips } from "./clip-store";

interface ClipListProps {
  /** In a world. */
  onPlace?(clip: Clip): void;
}

function ClipRow({ clip, onPlace, onChange }: ClipListProps & { clip: Clip; onChange(): void }): JSX.Element {
  const [open, setOpen] = useState<"rename" | "delete">();
  const close = (): void => setOpen(undefined);
  const [x, y, z] = clip.facts.size;
  const name = clip.name || t("clips.untitled");
  return (
    <li class="entry">
      <span class="entry-text">
        <bdi class="clipped">{name}</bdi>
        <span class="soft small">{t("box.size", { x, y, z })}</span>
      </span>
      {onPlace && (
        <Button look="primary" onClick={() => onPlace(clip)}>
          {t("help.place")}
        </Button>
      )}
      <IconButton icon="pencil" label={t("world.rename")} onClick={() => setOpen("rename")} />
      <IconLink icon="download" label={t("world.download")} href={documents.downloadUrl(clip.id)} download />
      <IconButton icon="bin" label={shell("delete")} onClick={() => setOpen("delete")} />
      {open === "rename" && (
        <NameDialog
          title={t("world.rename")}
          label={t("world.name")}
          name={name}
          save={(typed) => documents.change(clip.id, { name: typed }).then(onChange)}
          onClose={close}
        />
      )}
      {open === "delete" && (
        <ConfirmDelete
          document={clip.id}
          title={t("clips.delete")}
          text={t("clips.deleteText", { name })}
          onDeleted={onChange}
          onClose={close}
        />
      )}
    </li>
  );
}

export function ClipList({ onPlace }: ClipListProps): JSX.Element {
  const [clips, setClips] = useState<Clip[]>([]);
  const refresh = (): void => void listClips().then(setClips, toastError);
  useEffect(refresh, [clipsAdded.value]);
  return (
    <ul class="entries">
      {clips.map((clip) => (
        <ClipRow key={clip.id} clip={clip} onPlace={onPlace} onChange={refresh} />
      ))}
    </ul>
  );
}
