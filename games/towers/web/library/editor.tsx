import "./editor.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { FaultKind, Tile } from "#generated/towers_generated";
import { documents, isRefusal } from "#web/api/api";
import { saveFile } from "#web/base/save-file";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { Confirm } from "#web/ui/confirm";
import { Dialog } from "#web/ui/dialog";
import { FileButton } from "#web/ui/file-button";
import { IconButton } from "#web/ui/icon";
import { toast, toastError } from "#web/ui/toasts";
import { type Board, type Cell, type Client, sameCell } from "../client";
import { libraryLinks, underTest } from "../links";
import { t } from "../messages";
import { Picture } from "../pictures";
import { blankBoard, Draft, isBlank, type NamedBoard } from "./draft";
import { EditorBoard } from "./editor-board";
import { backToLibrary } from "./map-dialog";
import { bytesOf, game, mapKind, type OwnMap } from "./own-maps";

const brushes = {
  road: Tile.WestEast,
  castle: Tile.Castle,
  grass: Tile.Grass,
  bush: Tile.Bush,
  rock: Tile.Rock,
  log: Tile.Log,
  house: Tile.House,
  well: Tile.Well,
};
const brushNames = Object.keys(brushes) as (keyof typeof brushes)[];

const longestName = 60;

function explain({ kind, row, column, detail }: Board["faults"][number]): string {
  const text = t.named(`fault.${FaultKind[kind]}`, { detail, count: detail });
  return row < 0 ? text : t("fault.at", { row: row + 1, column: column + 1, text });
}

/** The first title in a file is the one that counts. */
const titled = (client: Client, board: Board, name: string): string =>
  client.readMap(`# ${name.trim() || t("map.untitled")}\n${board.text}`).text;

function download(text: string, name: string): void {
  saveFile(new Blob([text], { type: "text/plain" }), `${name || t("map.untitled")}.txt`);
}

/** Returns the map's id. One's own map is changed in place, so that its link goes on working. */
async function store(text: string, own: OwnMap | undefined): Promise<string> {
  if (own?.board.text === text) return own.id;
  try {
    if (own) return (await documents.replace(own, new Blob([text]))).id;
  } catch (error) {
    if (!isRefusal(error, "stale") && !isRefusal(error, "no_document")) throw error;
    toast(t("editor.copied"));
  }
  return (await documents.upload(new Blob([text]), mapKind, game)).id;
}

interface SizeFieldProps {
  board: Board;
  side: "columns" | "rows";
  onResize(size: Pick<Board, "columns" | "rows">): void;
}

function SizeField({ board, side, onResize }: SizeFieldProps): JSX.Element {
  return (
    <label class="field size">
      <span>{t(`editor.${side}`)}</span>
      <input
        type="number"
        min={1}
        max={board.longestSide}
        value={board[side]}
        onChange={(event) => onResize({ ...board, [side]: event.currentTarget.valueAsNumber || board[side] })}
      />
    </label>
  );
}

interface EditorProps extends Pick<LibraryProps, "play"> {
  client: Client;
  original?: OwnMap;
  owned: boolean;
}

export function Editor({ client, original, owned, play }: EditorProps): JSX.Element {
  const [draft] = useState(() => new Draft(client, original));
  const { board, name } = draft.map.value;
  const [brush, setBrush] = useState<keyof typeof brushes>("road");
  /** The faults of a file that could not be opened, which are shown until the board changes. */
  const [refused, setRefused] = useState<{ faults: Board["faults"]; over: Board }>();
  const [clearing, setClearing] = useState(false);
  const [replacement, setReplacement] = useState<NamedBoard>();
  const lastPainted = useRef<Cell>();

  const resize: SizeFieldProps["onResize"] = ({ columns, rows }) =>
    draft.change({ board: client.resize(board, columns, rows) });
  const stroke = (cell: Cell, begins: boolean): void => {
    if (!begins && sameCell(cell, lastPainted.current)) return;
    // Several tiles can be painted between two renders.
    const painted = client.paint(
      draft.map.peek().board,
      brushes[brush],
      cell,
      (!begins && lastPainted.current) || cell,
    );
    if (begins) draft.change({ board: painted });
    else draft.amend({ board: painted });
    lastPainted.current = cell;
  };
  const open = async (file: File): Promise<void> => {
    const read = client.readMap(await bytesOf(file.slice(0, board.mostBytes + 1)));
    if (read.tiles.length === 0) return setRefused({ faults: read.faults, over: board });
    const garbled = read.title.includes("\uFFFD");
    if (garbled) toast(t("editor.titleNotUtf8"));
    const opened = { board: read, name: (!garbled && read.title) || file.name.replace(/\.\w+$/, "") };
    if (draft.hasUnsavedWork) setReplacement(opened);
    else draft.change(opened);
  };
  const save = async (): Promise<string> => {
    const id = await store(titled(client, board, name), owned ? original : undefined);
    draft.markSaved();
    return id;
  };
  const playTest = (document: string): void => {
    underTest.value = { document, text: titled(client, board, name) };
    history.replaceState(null, "", libraryLinks.editor(document));
    play({ start: true, document, options: { mode: "campaign" } });
  };

  const unreadable = refused?.over === board ? refused.faults : undefined;
  const faults = unreadable ?? board.faults;
  const warnings = unreadable ? [] : board.warnings;
  const playable = board.faults.length === 0;
  return (
    <Dialog title={t("editor")} class="with-editor fills-phone" wide onClose={backToLibrary}>
      <div class="editor">
        <EditorBoard board={board} onStroke={stroke} />
        <div class="brushes">
          {brushNames.map((one) => (
            <button
              key={one}
              type="button"
              class="button"
              aria-pressed={one === brush}
              title={t(`tile.${one}`)}
              onClick={() => setBrush(one)}
            >
              <Picture name={one} label={t(`tile.${one}`)} />
            </button>
          ))}
        </div>
        <ul
          class={faults.length > 0 ? "faults small" : "faults small none"}
          aria-label={t("editor.problems")}
          aria-live="polite"
        >
          {faults.slice(0, 3).map((fault) => (
            <li key={explain(fault)}>{explain(fault)}</li>
          ))}
          {faults.length === 0 && <li>{t("editor.sound", { count: board.route.length })}</li>}
          {warnings.slice(0, 2).map((warning) => (
            <li key={explain(warning)} class="warning">
              {explain(warning)}
            </li>
          ))}
        </ul>
        <div class="tools">
          <label class="field name">
            <span>{t("editor.name")}</span>
            <input
              value={name}
              maxLength={longestName}
              placeholder={t("map.untitled")}
              onInput={(event) => draft.amend({ name: event.currentTarget.value })}
            />
          </label>
          <SizeField board={board} side="columns" onResize={resize} />
          <SizeField board={board} side="rows" onResize={resize} />
        </div>
        <div class="tools">
          <IconButton
            icon="undo"
            label={t("editor.undo")}
            disabled={!draft.canUndo}
            onClick={() => draft.undo()}
          />
          <IconButton
            icon="bin"
            label={t("editor.clear")}
            disabled={isBlank(board)}
            onClick={() => setClearing(true)}
          />
          <IconButton
            icon="download"
            label={t("map.download")}
            onClick={() => download(titled(client, board, name), name)}
          />
          <FileButton label={t("editor.open")} onChoose={([file]) => open(file).catch(toastError)} />
        </div>
        <div class="tools">
          <Button icon="play" disabled={!playable} onClick={() => save().then(playTest, toastError)}>
            {t("editor.test")}
          </Button>
          <Button
            look="primary"
            disabled={!playable}
            onClick={() => save().then((id) => location.assign(libraryLinks.map(id)), toastError)}
          >
            {shell("save")}
          </Button>
        </div>
      </div>
      {clearing && (
        <Confirm
          title={t("editor.clearAsk")}
          text={t("editor.clearText")}
          action={t("editor.clear")}
          onConfirm={() => draft.change({ board: blankBoard(client, board) })}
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
    </Dialog>
  );
}
