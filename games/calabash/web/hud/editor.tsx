import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Vector } from "#web/base/vector";
import { Dialog } from "#web/ui/dialog";
import { Icon } from "#web/ui/icon";
import { toastError } from "#web/ui/toasts";
import { cellName, type Formation, removeFormation, saveFormation } from "../formations";
import { t } from "../messages";
import type { Roster } from "../roster";
import { Portrait } from "./portrait";

interface EditorProps {
  roster: Roster;
  side: number;
  from: Formation;
  /** Whether saving replaces `from`, which is then a custom formation. */
  replaces: boolean;
  /** Receives the id of the saved formation, if any. */
  onClose(saved?: string): void;
}

const longestName = 24;

export function FormationEditor({ roster, side, from, replaces, onClose }: EditorProps): JSX.Element {
  const [cells, setCells] = useState(from.cells);
  const [name, setName] = useState(replaces ? from.name : t("editor.untitled"));
  const [held, hold] = useState<number>();
  const [busy, setBusy] = useState(false);
  const { homeColumns, rows } = roster.matchInfo;
  const squad = roster.squad(side);
  const ground = Array.from({ length: homeColumns * rows }, (_, i) => ({
    x: i % homeColumns,
    y: Math.floor(i / homeColumns),
  }));

  /** Picks a fighter up, or puts the held one down and swaps it with the cell's occupant. */
  const touch = (cell: Vector, occupant: number): void => {
    hold(held === undefined && occupant >= 0 ? occupant : undefined);
    if (held === undefined) return;
    setCells(
      cells.map((old, place) => (place === held ? cell : place === occupant ? (cells[held] ?? old) : old)),
    );
  };
  const finish = (work: () => Promise<string | undefined>): void => {
    setBusy(true);
    work()
      .then(onClose, toastError)
      .finally(() => setBusy(false));
  };
  const remove = async (): Promise<undefined> => {
    if (replaces) await removeFormation(from.id);
  };
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    finish(async () => {
      const id = await saveFormation(name, cells);
      await remove();
      return id;
    });
  };

  return (
    <Dialog title={t("editor.title")} wide onClose={() => onClose()}>
      <div class={`calabash-editor side-${side}`} style={{ "--columns": homeColumns, "--rows": rows }}>
        <div class="ground">
          {ground.map((cell) => {
            const occupant = cells.findIndex(({ x, y }) => x === cell.x && y === cell.y);
            const unit = squad[occupant];
            return (
              <button
                key={cellName(cell)}
                type="button"
                style={{ "--x": cell.x, "--y": cell.y }}
                aria-label={
                  unit === undefined
                    ? cellName(cell)
                    : t("editor.cell", { cell: cellName(cell), unit: roster.name(unit) })
                }
                autofocus={occupant === 0}
                aria-pressed={occupant === held}
                onClick={() => touch(cell, occupant)}
              >
                {unit !== undefined && <Portrait of={roster.picture(unit)} />}
              </button>
            );
          })}
        </div>
        <Icon name="back" />
        <form class="stack" onSubmit={save}>
          <p class="soft">{t("editor.how")}</p>
          <label class="field">
            <span>{t("editor.name")}</span>
            <input
              maxLength={longestName}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="button primary" disabled={busy || name.trim() === ""}>
            {t("editor.save")}
          </button>
          {replaces && (
            <button type="button" class="button" disabled={busy} onClick={() => finish(remove)}>
              {t("editor.delete")}
            </button>
          )}
        </form>
      </div>
    </Dialog>
  );
}
