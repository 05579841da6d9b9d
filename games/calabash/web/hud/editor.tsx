import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Vector } from "#web/base/vector";
import { Confirm } from "#web/ui/confirm";
import { Dialog } from "#web/ui/dialog";
import { Icon, IconButton } from "#web/ui/icon";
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
  const [firstName] = useState(replaces ? from.name : t("editor.untitled"));
  const [name, setName] = useState(firstName);
  const [asking, setAsking] = useState<"delete" | "discard">();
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

  const changed = name !== firstName || cells.map(cellName).join() !== from.cells.map(cellName).join();
  const close = (): void => (changed ? setAsking("discard") : onClose());

  // Escape has closed the editor's dialog by now, so a question takes its place, and Cancel opens it again.
  if (asking) {
    return (
      <Confirm
        title={t(`editor.${asking}Ask`)}
        text={t(`editor.${asking}Text`, { name: from.name })}
        action={t(`editor.${asking}`)}
        onConfirm={() => (asking === "delete" ? finish(remove) : onClose())}
        onClose={() => setAsking(undefined)}
      />
    );
  }
  return (
    <Dialog title={t("editor.title")} class="fills-phone" wide onClose={close}>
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
        <p class="soft">{t("editor.how")}</p>
        <form onSubmit={save}>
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
            <IconButton
              icon="bin"
              label={t("editor.delete")}
              disabled={busy}
              onClick={() => setAsking("delete")}
            />
          )}
        </form>
      </div>
    </Dialog>
  );
}
