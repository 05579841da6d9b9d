// The editor's tools for the whole map: undo, redo, clear, download and open.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "#web/base/save-file";
import { Confirm } from "#web/ui/confirm";
import { FileButton } from "#web/ui/file-button";
import { IconButton } from "#web/ui/icon";
import { toast, toastError } from "#web/ui/toasts";
import type { Board, Client } from "../../client";
import { mapName } from "../../map-name";
import { t } from "../messages";
import { bytesOf } from "../own-maps";
import { blankBoard, type Draft, isBlank, type NamedBoard } from "./draft";

export const titleOf = (name: string): string => mapName({ id: "", title: name.trim() });

/** The first title in a file is the one that counts. */
export const fileText = (client: Client, { board, name }: NamedBoard): string =>
  client.readMap(`# ${titleOf(name)}\n${board.text}`).text;

function useUndoKeys(draft: Draft): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement) return;
      // By the letter where the layout has Latin ones, as in every other program.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
      if (letter !== "Z" && letter !== "Y") return;
      event.preventDefault();
      if (letter === "Y" || event.shiftKey) draft.redo();
      else draft.undo();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

interface FileToolsProps {
  client: Client;
  draft: Draft;
  /** `read` has only faults. */
  onUnreadable(read: Board): void;
}

export function FileTools({ client, draft, onUnreadable }: FileToolsProps): JSX.Element {
  const map = draft.map.value;
  const [clearing, setClearing] = useState(false);
  const [replacement, setReplacement] = useState<NamedBoard>();
  useUndoKeys(draft);

  const download = (): void =>
    saveFile(new Blob([fileText(client, map)], { type: "text/plain" }), `${titleOf(map.name)}.txt`);
  const open = async (file: File): Promise<void> => {
    const read = client.readMap(await bytesOf(file.slice(0, map.board.mostBytes + 1)));
    if (read.tiles.length === 0) return onUnreadable(read);
    const garbled = read.title.includes("\uFFFD");
    if (garbled) toast(t("editor.titleNotUtf8"));
    const opened = { board: read, name: (!garbled && read.title) || file.name.replace(/\.\w+$/, "") };
    if (draft.hasUnsavedWork) setReplacement(opened);
    else draft.change(opened);
  };
  return (
    <div class="tools file-tools">
      <IconButton
        icon="undo"
        label={t("editor.undo")}
        disabled={!draft.canUndo}
        onClick={() => draft.undo()}
      />
      <IconButton
        icon="redo"
        label={t("editor.redo")}
        disabled={!draft.canRedo}
        onClick={() => draft.redo()}
      />
      <IconButton
        icon="bin"
        label={t("editor.clear")}
        disabled={isBlank(map.board)}
        onClick={() => setClearing(true)}
      />
      <IconButton icon="download" label={t("map.download")} onClick={download} />
      <FileButton label={t("editor.open")} onChoose={([file]) => open(file).catch(toastError)} />
      {clearing && (
        <Confirm
          title={t("editor.clearAsk")}
          text={t("editor.clearText")}
          action={t("editor.clear")}
          onConfirm={() => draft.change({ board: blankBoard(client, map.board) })}
          onClose={() => setClearing(false)}
        />
      )}
      {replacement && (
        <Confirm
          title={t("editor.replaceAsk")}
          text={t("editor.replaceText", { name: replacement.name })}
          action={t("editor.replace")}
          onConfirm={() => draft.change(replacement)}
          onClose={() => setReplacement(undefined)}
        />
      )}
    </div>
  );
}
