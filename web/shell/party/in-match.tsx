// What a party adds to a match's result screen and to its menu.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EndRoundT } from "#generated/shell_generated";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { canChangeGame, type RoomProps } from "../connection/room-connection";
import { EveningButton } from "./evening-button";
import { Matches } from "./matches";
import { t } from "./messages";
import { NextInPlaylist, OtherGames } from "./picker";

function NextGames(room: RoomProps): JSX.Element | null {
  if (!canChangeGame(room.state, room.me)) return null;
  return (
    <>
      <NextInPlaylist {...room} />
      <OtherGames {...room} />
    </>
  );
}

export function AfterRound(room: RoomProps): JSX.Element {
  const { matches } = room.state.party;
  const othersPlay = matches.length > 1 && matches.some(({ over }) => !over);
  return (
    <>
      <EveningButton {...room} label={t(othersPlay ? "matches.others" : "standings")} />
      <NextGames {...room} />
    </>
  );
}

/** For the leader, while people are playing. */
export function EndRoundButton({ connection, state, me }: RoomProps): JSX.Element | null {
  const [asking, setAsking] = useState(false);
  if (!me.leader || !state.members.some(({ playing }) => playing)) return null;
  const end = (): void => connection.request("EndRound", new EndRoundT());
  if (state.endless) return <Button onClick={end}>{t("end.world")}</Button>;
  return (
    <>
      <Button onClick={() => setAsking(true)}>{t("end.round")}</Button>
      {asking && (
        <Confirm
          title={t("end.roundAsk")}
          text={t("end.roundText")}
          action={t("end.round")}
          onConfirm={end}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function PartyMenu(room: RoomProps): JSX.Element {
  return (
    <>
      <Matches {...room} />
      <EveningButton {...room} label={t("standings")} />
      <EndRoundButton {...room} />
      <NextGames {...room} />
    </>
  );
}
