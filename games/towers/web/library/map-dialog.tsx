import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { documents } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { ConfirmDelete } from "#web/ui/confirm-delete";
import { Dialog } from "#web/ui/dialog";
import { Icon, IconButton, IconLink } from "#web/ui/icon";
import { InviteButton } from "#web/ui/invite";
import type { Board } from "../client";
import { libraryLinks } from "../links";
import { mapName } from "../map-name";
import { t } from "../messages";
import { thumbnail } from "../scene/board-canvas";

export function Thumbnail({ board }: { board: Board }): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  useEffect(() => frame.current?.replaceChildren(thumbnail(board, 480, 260)), [board.text]);
  return <span ref={frame} class="thumbnail" />;
}

export function backToLibrary(): void {
  location.hash = libraryLinks.home;
}

function MapTools({
  board,
  document,
  owned,
}: {
  board: Board;
  document: string;
  owned?: boolean;
}): JSX.Element {
  const [deleting, setDeleting] = useState(false);
  return (
    <div class="tools">
      <InviteButton fragment={libraryLinks.map(document)} />
      <a class="button" href={libraryLinks.editor(document)}>
        <Icon name="pencil" /> {t("map.edit")}
      </a>
      <IconLink icon="download" label={t("map.download")} href={documents.downloadUrl(document)} download />
      {owned && <IconButton icon="bin" label={shell("delete")} onClick={() => setDeleting(true)} />}
      {deleting && (
        <ConfirmDelete
          document={document}
          title={t("map.delete")}
          text={t("map.deleteText", { name: mapName(board) })}
          onDeleted={backToLibrary}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}

interface MapDialogProps extends Pick<LibraryProps, "play"> {
  board: Board;
  /** For a map that somebody made. */
  document?: string;
  owned?: boolean;
}

/** The ways to play one map. */
export function MapDialog({ board, document, owned, play }: MapDialogProps): JSX.Element {
  const open = (mode: string, start = true): void =>
    play({ start, document, options: document ? { mode } : { mode, map: board.id } });
  return (
    <Dialog title={mapName(board)} class="with-spread" onClose={backToLibrary}>
      <div class="spread">
        <Thumbnail board={board} />
        <div class="stack">
          <Button look="primary large" onClick={() => open("campaign")}>
            {t("map.defend")}
          </Button>
          <div class="tools">
            {["endless", "classic"].map((mode) => (
              <button key={mode} type="button" class="button" onClick={() => open(mode)}>
                {t.named(`option.mode.${mode}`)}
              </button>
            ))}
            <Button icon="people" onClick={() => open("campaign", false)}>
              {t("map.together")}
            </Button>
          </div>
          {document && <MapTools board={board} document={document} owned={owned} />}
        </div>
      </div>
    </Dialog>
  );
}
