import type { JSX } from "preact";
import { AdmitT } from "#generated/shell_generated";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import type { RoomProps } from "../connection/room-connection";
import { t } from "./messages";

/** Asks the leader about the first of those who have typed the short code. It does not interrupt a match. */
export function Knocks({ connection, state }: RoomProps): JSX.Element | null {
  const [knock] = state.party.knocks;
  if (!knock) return null;
  const answer = (admit: boolean): void => connection.request("Admit", new AdmitT(knock.profile, admit));
  return (
    <div class="panel knock" role="alert">
      <p>
        <Avatar of={knock.avatar} /> {t("knock", { name: knock.name })}
      </p>
      <Button look="primary" onClick={() => answer(true)}>
        {t("knock.admit")}
      </Button>
      <Button onClick={() => answer(false)}>{t("knock.refuse")}</Button>
    </div>
  );
}
