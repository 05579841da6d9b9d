import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ReportReason, ReportT } from "#generated/shell_generated";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import type { RoomConnection } from "../connection/room-connection";
import { t } from "./messages";

const reasons = [
  [ReportReason.Chat, "chat"],
  [ReportReason.Name, "name"],
  [ReportReason.Cheating, "cheating"],
  [ReportReason.Other, "other"],
] as const;

interface ReportProps {
  connection: RoomConnection;
  /** Whom it is about, if that is known already. */
  member?: number;
}

function ReportDialog({ connection, member, onClose }: ReportProps & { onClose(): void }): JSX.Element {
  const people = [...connection.peopleSeen].sort(([, one], [, other]) => one.localeCompare(other));
  const [accused, setAccused] = useState(member ?? (people.length === 1 ? people[0]?.[0] : undefined));
  const [reason, setReason] = useState(ReportReason.Chat);
  const [note, setNote] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    connection.request("Report", new ReportT(accused, reason, note.trim()));
    onClose();
  };
  return (
    <Dialog title={t("report")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>{t("report.who")}</span>
          <select
            class="button"
            value={accused ?? ""}
            onChange={(event) => setAccused(Number(event.currentTarget.value))}
          >
            <option value="" disabled />
            {people.map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span>{t("report.why")}</span>
          <select
            class="button"
            value={reason}
            onChange={(event) => setReason(Number(event.currentTarget.value))}
          >
            {reasons.map(([value, name]) => (
              <option key={value} value={value}>
                {t(`reason.${name}`)}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span>{t("report.note")}</span>
          <input maxLength={200} value={note} onInput={(event) => setNote(event.currentTarget.value)} />
        </label>
        <p class="soft small">{t("report.text")}</p>
        <button type="submit" class="button primary" disabled={accused === undefined}>
          {t("report.send")}
        </button>
      </form>
    </Dialog>
  );
}

/** Nothing for somebody who has been alone in the room. */
export function ReportButton({ connection, member }: ReportProps): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (connection.peopleSeen.size === 0) return null;
  return (
    <>
      <Button icon="flag" look="wraps" onClick={() => setOpen(true)}>
        {t("report")}
      </Button>
      {open && <ReportDialog connection={connection} member={member} onClose={() => setOpen(false)} />}
    </>
  );
}
