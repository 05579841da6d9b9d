import "./editor.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { FaultKind, Tile } from "#generated/towers_generated";
import { documents, isRefusal } from "#web/api/api";
import { saveFile } from "#web/base/save-file";
import { stored } from "#web/base/stored";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Dialog } from "#web/ui/dialog";
import { FileButton } from "#web/ui/file-button";
import { Icon, IconButton } from "#web/ui/icon";
import { toast, toastError } from "#web/ui/toasts";
import { type Board, type Cell, type Client, sameCell } from "../client";
import { libraryLinks, underTest } from "../links";
import { t } from "../messages";
import { Picture } from "../pictures";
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

const mostUndone = 100;
const longestName = 60;

/** Work that has not been saved, so that closing the editor loses nothing. By document, or "" for a new map. */
const drafts = stored<Record<string, { text: string; name: string } | undefined>>("towers.drafts", {});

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
  const blank = (): Board => client.resize(client.readMap(String(Tile.Grass)), 14, 7);
  const draftKey = original?.id ?? "";
  const draft = drafts.peek()[draftKey];
  const [board, setBoard] = useState(() =>
    draft ? client.readMap(draft.text) : (original?.board ?? blank()),
  );
  const [name, setName] = useState(draft?.name ?? board.title);
  const [brush, setBrush] = useState<keyof typeof brushes>("road");
  const [unreadable, setUnreadable] = useState<Board["faults"]>();
  // Several tiles can be painted between two renders.
  const work = useRef({
    board,
    history: original && draft ? [original.board] : [],
    previous: undefined as Cell | undefined,
  }).current;
  const keepDraft = (kept?: typeof draft): void => {
    drafts.value = { ...drafts.peek(), [draftKey]: kept };
  };
  const rename = (next: string): void => {
    setName(next);
    keepDraft({ text: work.board.text, name: next });
  };

  const show = (next: Board): void => {
    work.board = next;
    keepDraft({ text: next.text, name });
    setBoard(next);
    setUnreadable(undefined);
  };
  const change = (next: Board): void => {
    work.history = [...work.history.slice(-mostUndone), work.board];
    show(next);
  };
  const resize: SizeFieldProps["onResize"] = ({ columns, rows }) =>
    change(client.resize(board, columns, rows));
  const stroke = (cell: Cell, begins: boolean): void => {
    if (!begins && sameCell(cell, work.previous)) return;
    const painted = client.paint(work.board, brushes[brush], cell, (!begins && work.previous) || cell);
    (begins ? change : show)(painted);
    work.previous = cell;
  };
  const open = async (file: File): Promise<void> => {
    const read = client.readMap(await bytesOf(file.slice(0, board.mostBytes + 1)));
    if (read.tiles.length === 0) return setUnreadable(read.faults);
    change(read);
    rename(read.title || file.name.replace(/\.\w+$/, ""));
  };
  const save = async (): Promise<string> => {
    const id = await store(titled(client, board, name), owned ? original : undefined);
    keepDraft(undefined);
    return id;
  };
  const playTest = (document: string): void => {
    underTest.value = { document, text: titled(client, board, name) };
    history.replaceState(null, "", libraryLinks.editor(document));
    play({ start: true, document, options: { mode: "campaign" } });
  };

  const faults = unreadable ?? board.faults;
  const warnings = unreadable ? [] : board.warnings;
  const playable = board.faults.length === 0;
  return (
    <Dialog title={t("editor")} class="with-editor" wide onClose={backToLibrary}>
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
              onInput={(event) => rename(event.currentTarget.value)}
            />
          </label>
          <SizeField board={board} side="columns" onResize={resize} />
          <SizeField board={board} side="rows" onResize={resize} />
        </div>
        <div class="tools">
          <IconButton
            icon="undo"
            label={t("editor.undo")}
            onClick={() => show(work.history.pop() ?? board)}
          />
          <IconButton
            icon="bin"
            label={t("editor.clear")}
            onClick={() => change(client.resize(blank(), board.columns, board.rows))}
          />
          <IconButton
            icon="download"
            label={t("map.download")}
            onClick={() => download(titled(client, board, name), name)}
          />
          <FileButton label={t("editor.open")} onChoose={([file]) => open(file).catch(toastError)} />
        </div>
        <div class="tools">
          <button
            type="button"
            class="button"
            disabled={!playable}
            onClick={() => save().then(playTest, toastError)}
          >
            <Icon name="play" /> {t("editor.test")}
          </button>
          <button
            type="button"
            class="button primary"
            disabled={!playable}
            onClick={() => save().then((id) => location.assign(libraryLinks.map(id)), toastError)}
          >
            {shell("save")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
