import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { documents } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { ConfirmDelete } from "#web/ui/confirm-delete";
import { Dialog } from "#web/ui/dialog";
import { Icon, IconButton, IconLink } from "#web/ui/icon";
import { InviteButton } from "#web/ui/invite";
import { SegmentedControl } from "#web/ui/segmented-control";
import type { Board } from "../client";
import { t as kinds } from "../kinds/messages";
import { libraryLinks } from "../links";
import { mapName } from "../map-name";
import { t as entry } from "../messages";
import type { Stage } from "./catalog";
import { type Difficulty, EnemyRoster, StageFacts, Terms } from "./map-facts";
import { t } from "./messages";
import { Thumbnail } from "./thumbnail";
import { VersusDialog } from "./versus-dialog";

const difficulties: Difficulty[] = ["easy", "normal", "hard"];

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
  /** For a built-in map. */
  stage?: Stage;
  enemies: string[];
  /** For a map that somebody made. */
  document?: string;
  owned?: boolean;
}

/** The ways to play one map. */
export function MapDialog({ board, stage, enemies, document, owned, play }: MapDialogProps): JSX.Element {
  const [difficulty, setDifficulty] = useState<Difficulty>("normal");
  const [versus, setVersus] = useState(false);
  const open = (options: Record<string, string>, start = true): void =>
    play({ start, document, options: document ? options : { ...options, map: board.id } });
  const campaign = { mode: "campaign", difficulty };
  return (
    <Dialog title={mapName(board)} wide class="with-spread map-dialog" onClose={backToLibrary}>
      <div class="spread halves">
        <div class="stack">
          <Thumbnail board={board} />
          {stage?.region && <StageFacts stage={stage} />}
          {document && <MapTools board={board} document={document} owned={owned} />}
        </div>
        <div class="stack">
          <SegmentedControl
            label={t("map.difficulty")}
            choices={stage?.region ? [...difficulties, "challenge" as const] : difficulties}
            chosen={difficulty}
            nameOf={(one) => kinds.named(`difficulty.${one}`)}
            onChoose={setDifficulty}
          />
          <Terms difficulty={difficulty} stage={stage?.region ? stage : undefined} />
          <div class="tools">
            <Button look="primary large" onClick={() => open(campaign)}>
              {t("map.defend")}
            </Button>
            <Button icon="people" onClick={() => open(campaign, false)}>
              {t("map.together")}
            </Button>
          </div>
          <div class="tools">
            <Button onClick={() => open({ mode: "endless" })}>{entry.named("option.mode.endless")}</Button>
            <Button onClick={() => setVersus(true)}>{entry.named("option.mode.versus")}</Button>
            <Button onClick={() => open({ mode: "classic" })}>{entry.named("option.mode.classic")}</Button>
          </div>
        </div>
      </div>
      {enemies.length > 0 && <EnemyRoster enemies={enemies} boss={stage?.boss} />}
      {versus && (
        <VersusDialog boards={[board]} document={document} play={play} onClose={() => setVersus(false)} />
      )}
    </Dialog>
  );
}
