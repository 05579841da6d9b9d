import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { documents, isRefusal } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { toast, toastError } from "#web/ui/toasts";
import { type Board, type Cell, type Client, sameCell } from "../../client";
import { t as kinds } from "../../kinds/messages";
import { libraryLinks, underTest } from "../../links";
import type { Catalog } from "../catalog";
import { backToLibrary } from "../map-dialog";
import { t } from "../messages";
import { game, mapKind, type OwnMap } from "../own-maps";
import { SelectField } from "../select-field";
import { Tabs } from "../tabs";
import { type Brush, Brushes, brushes, PaintingHelp } from "./brushes";
import { Draft } from "./draft";
import { EditorBoard } from "./editor-board";
import { FileTools, fileText, titleOf } from "./file-tools";
import { withSetting } from "./map-settings";
import { NumberField } from "./number-field";
import { Problems } from "./problems";
import { leakingRoads, useTrial } from "./trial";
import { TrialPanel } from "./trial-panel";
import { WaveEditor } from "./wave-editor";

const longestName = 60;
const panels = ["map", "waves", "bot"] as const;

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

function MapFields({ client, draft, lands }: { client: Client; draft: Draft; lands: string[] }): JSX.Element {
  const { board, name } = draft.map.value;
  const resize = ({ columns, rows }: Board): void =>
    draft.change({ board: client.resize(board, columns, rows) });
  return (
    <>
      <label class="field">
        <span>{t("editor.name")}</span>
        <input
          value={name}
          maxLength={longestName}
          placeholder={titleOf("")}
          onInput={(event) => draft.amend({ name: event.currentTarget.value })}
        />
      </label>
      <div class="row">
        <SelectField
          label={t("editor.land")}
          choices={lands}
          chosen={board.land}
          nameOf={(land) => kinds.named(`land.${land}`)}
          onChoose={(land) => draft.change({ board: withSetting(client, board, "land", [land]) })}
        />
        {(["columns", "rows"] as const).map((side) => (
          <NumberField
            key={side}
            label={t(`editor.${side}`)}
            value={board[side]}
            max={board.longestSide}
            onChange={(size) => resize({ ...board, [side]: size })}
          />
        ))}
      </div>
    </>
  );
}

interface EditorProps extends Pick<LibraryProps, "play"> {
  client: Client;
  catalog: Catalog;
  original?: OwnMap;
  owned: boolean;
}

export function Editor({ client, catalog, original, owned, play }: EditorProps): JSX.Element {
  const [draft] = useState(() => new Draft(client, original));
  const { board } = draft.map.value;
  const [panel, setPanel] = useState<(typeof panels)[number]>("map");
  const [brush, setBrush] = useState<Brush>("road");
  /** A file that could not be opened. Its faults are shown until the board changes. */
  const [refused, setRefused] = useState<{ read: Board; over: Board }>();
  const { trial, start, stop } = useTrial(client, catalog.rules, board);
  const marks = useMemo(() => trial && { trial, roads: leakingRoads(board, trial) }, [trial, board]);
  const stroke = useRef<{ last?: Cell; hasChanged?: boolean }>({});

  const paint = (cell: Cell, begins: boolean): void => {
    if (begins) stroke.current = {};
    const { last, hasChanged } = stroke.current;
    if (sameCell(cell, last)) return;
    // Several tiles can be painted between two renders.
    const before = draft.map.peek().board;
    const painted = client.paint(before, brushes[brush], cell, last ?? cell);
    const changes = painted.text !== before.text;
    if (changes && hasChanged) draft.amend({ board: painted });
    else if (changes) draft.change({ board: painted });
    stroke.current = { last: cell, hasChanged: hasChanged || changes };
  };
  const save = async (): Promise<string> => {
    const id = await store(fileText(client, draft.map.peek()), owned ? original : undefined);
    draft.markSaved();
    return id;
  };
  const playTest = (document: string): void => {
    // A match's board leaves out the map's coins and waves.
    const saved = client.readMap(fileText(client, draft.map.peek()));
    const { text } = withSetting(client, withSetting(client, saved, "coins", []), "wave", []);
    underTest.value = { document, text };
    history.replaceState(null, "", libraryLinks.editor(document));
    play({ start: true, document, options: { mode: "campaign" } });
  };

  const playable = board.faults.length === 0;
  return (
    <Dialog title={t("editor")} class="with-editor fills-phone" wide onClose={backToLibrary}>
      <div class="editor">
        <EditorBoard board={board} marks={marks} onStroke={paint} />
        <Problems board={refused?.over === board ? refused.read : board} />
        <Tabs tabs={panels} chosen={panel} nameOf={(one) => t(`editor.${one}`)} onChoose={setPanel} />
        <div key={panel} class="editor-panel">
          {panel === "map" && (
            <>
              <Brushes chosen={brush} onChoose={setBrush} />
              <MapFields client={client} draft={draft} lands={catalog.lands} />
              <PaintingHelp />
            </>
          )}
          {panel === "waves" && (
            <WaveEditor
              client={client}
              catalog={catalog}
              board={board}
              onChange={(changed) => draft.change({ board: changed })}
            />
          )}
          {panel === "bot" && (
            <TrialPanel
              trial={trial}
              roads={marks?.roads ?? []}
              playable={playable}
              start={start}
              stop={stop}
            />
          )}
        </div>
        <FileTools client={client} draft={draft} onUnreadable={(read) => setRefused({ read, over: board })} />
        <div class="tools save-tools">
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
    </Dialog>
  );
}
