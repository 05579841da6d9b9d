import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import type { RoomProps } from "../connection/room-connection";
import { EveningInFull, hasResults } from "./evening";
import { Matches } from "./matches";
import { t } from "./messages";

/** Opens the round's matches and the whole evening. Nothing while there is neither. */
export function EveningButton({ label, ...room }: RoomProps & { label: string }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const evening = room.connection.evening.value;
  if (!hasResults(evening) && room.state.party.matches.length < 2) return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {open && (
        <Dialog title={t("evening")} wide onClose={() => setOpen(false)}>
          {room.state.party.matches.some(({ over }) => !over) && <Matches {...room} />}
          {hasResults(evening) && <EveningInFull evening={evening} />}
        </Dialog>
      )}
    </>
  );
}
