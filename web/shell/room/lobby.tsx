import type { JSX } from "preact";
import { Phase, StartT } from "#generated/shell_generated";
import { links } from "../../api/router";
import type { GameEntry } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Icon } from "../../ui/icon";
import { InviteButton } from "../../ui/invite";
import { audience, canStart, type RoomProps } from "../connection/room-connection";
import { TopBar } from "../top-bar/top-bar";
import type { VoiceRoomProps } from "../voice/voice";
import { VoicePanel } from "../voice/voice-panel";
import { ChatForm, ChatLog } from "./chat";
import { Members } from "./members";
import { Settings } from "./settings";

function StartButton({ connection, state, me }: RoomProps): JSX.Element {
  if (state.members.some((member) => member.playing)) return <p class="waiting">{t("lobby.tooLate")}</p>;
  if (!canStart(state)) return <p class="waiting">{t("lobby.noPlayers")}</p>;
  if (!me.leader) {
    const name = state.members.find((member) => member.leader)?.name ?? "";
    return <p class="waiting">{t("lobby.waitingFor", { name })}</p>;
  }
  return (
    <Button look="primary huge" onClick={() => connection.request("Start", new StartT())}>
      {t("lobby.start")}
    </Button>
  );
}

export function Lobby({ game, ...room }: VoiceRoomProps & { game: GameEntry }): JSX.Element {
  const { seats, members, bots, awaitsOwner } = room.state;
  const vacant = seats - members.filter(({ team }) => team !== audience).length;
  return (
    <div class="page">
      <TopBar />
      <main class="lobby">
        <div class="lobby-title">
          <img src={game.cover} alt="" />
          <h1>
            {game.title} <span class="soft">{t("lobby.title")}</span>
          </h1>
          <InviteButton fragment={links.room(room.connection.code)} />
          <a class="button" href={links.game(game.id)}>
            <Icon name="back" />
            {t("lobby.leave")}
          </a>
        </div>
        <section class="panel stack lobby-members">
          <h2>{t("lobby.players")}</h2>
          {awaitsOwner && <p class="waiting">{t("lobby.awaitsOwner")}</p>}
          <Members {...room} />
          {vacant > 0 && (
            <p class="soft small">{t(bots ? "lobby.bots" : "lobby.vacant", { count: vacant })}</p>
          )}
        </section>
        <section class="panel stack lobby-settings">
          <h2>{t("lobby.settings")}</h2>
          <Settings {...room} game={game} disabled={!room.me.leader || room.state.phase !== Phase.Lobby} />
        </section>
        <section class="panel stack lobby-chat">
          <h2>{t("chat")}</h2>
          <VoicePanel {...room} />
          <ChatLog connection={room.connection} />
          <ChatForm {...room} />
        </section>
        <div class="lobby-start">
          <StartButton {...room} />
        </div>
      </main>
    </div>
  );
}
