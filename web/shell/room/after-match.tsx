// What the shell offers on a game's result screen.

import type { JSX } from "preact";
import { BackToLobbyT, PlayAgainT, SettingT, StartT } from "#generated/shell_generated";
import { partyAway, quickPlay } from "../../api/quick-play";
import { links } from "../../api/router";
import type { MatchProps } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { toastError } from "../../ui/toasts";
import { audience, canStart, type RoomProps } from "../connection/room-connection";
import { SeatButton } from "./members";
import { partyFor } from "./party-screens";

/** In a tab of its own, so that the seat is kept. */
function ReplayLink({ state }: RoomProps): JSX.Element | null {
  if (state.replay === "") return null;
  return (
    <a class="button" href={links.replay(state.replay)} target="_blank" rel="noreferrer">
      {t("after.replay")}
    </a>
  );
}

function AfterQuickPlay(room: RoomProps): JSX.Element {
  const { game, settings } = room.state;
  const again = (): void =>
    void quickPlay(game, Object.fromEntries(settings.map(({ key, value }) => [key, value]))).catch(
      toastError,
    );
  return (
    <div class="after-match">
      {partyAway.value === "" ? (
        <Button look="primary large" onClick={again}>
          {t("after.again")}
        </Button>
      ) : (
        <a class="button primary large" href={links.room(partyAway.value)}>
          {t("quick.toParty")}
        </a>
      )}
      <ReplayLink {...room} />
      <a class="button" href={links.home}>
        {t("lobby.leave")}
      </a>
    </div>
  );
}

export function optionChanger({ connection, state, me }: RoomProps): MatchProps["playWith"] {
  if (!me.leader || state.quick || state.members.some((member) => member.playing)) return undefined;
  return (option, value) => {
    connection.request("BackToLobby", new BackToLobbyT());
    connection.request("Setting", new SettingT(option, value));
    connection.request("Start", new StartT());
  };
}

export function AfterMatch({ connection, state, me }: RoomProps): JSX.Element | null {
  if (me.playing) return null;
  if (state.quick) return <AfterQuickPlay {...{ connection, state, me }} />;
  const awaited = state.members.filter(
    (member) => member.playing || (member.seated && !member.watching && member.connected && !member.ready),
  );
  const canRestart = me.leader && !state.members.some((member) => member.playing);
  const party = partyFor({ connection, state, me });
  const start = (): void => connection.request("Start", new StartT());
  const playAgain = (): void => connection.request("PlayAgain", new PlayAgainT());
  return (
    <div class="after-match">
      {me.team === audience ? (
        <>
          <p class="waiting">{t(canStart(state) ? "after.watching" : "lobby.noPlayers")}</p>
          <SeatButton {...{ connection, state, me }} />
          {canRestart && canStart(state) && <Button onClick={start}>{t("after.next")}</Button>}
        </>
      ) : me.ready ? (
        <p class="waiting">
          {t(awaited.length > 1 ? "after.waiting" : "after.waitingFor", {
            count: awaited.length,
            name: awaited[0]?.name ?? "",
          })}
        </p>
      ) : (
        <Button look="primary large" onClick={playAgain}>
          {t("after.again")}
        </Button>
      )}
      {canRestart && me.ready && <Button onClick={start}>{t("after.start")}</Button>}
      {canRestart && (
        <Button onClick={() => connection.request("BackToLobby", new BackToLobbyT())}>
          {t("after.lobby")}
        </Button>
      )}
      <ReplayLink {...{ connection, state, me }} />
      {!state.party.isParty && (
        <a class="button" href={links.home}>
          {t("lobby.leave")}
        </a>
      )}
      {party && <party.AfterRound {...{ connection, state, me }} />}
    </div>
  );
}
