// Quick play: the wait for a match, and a party's way into it.

import type { JSX } from "preact";
import { api, hostInfo } from "../../api/api";
import { partyAway, quickPlayTogether } from "../../api/quick-play";
import { links } from "../../api/router";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import { useFetched } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { canChangeGame, type RoomProps } from "../connection/room-connection";
import { ChatForm, ChatLog } from "../room/chat";
import type { RoomGame } from "../room/room-game";
import { TopBar } from "../top-bar/top-bar";
import type { VoiceRoomProps } from "../voice/voice";
import { VoicePanel } from "../voice/voice-panel";
import { t } from "./messages";
import { Reactions, Stage } from "./stage";
import { useCountdown } from "./use-countdown";

const modeOf = ({ state }: RoomProps): string | undefined =>
  state.settings.find(({ key }) => key === "mode")?.value;

export function QuickLobby({ game: { entry }, ...room }: VoiceRoomProps & { game: RoomGame }): JSX.Element {
  const { connection, state } = room;
  const seconds = useCountdown(state.party.countdownMs) ?? 0;
  const mode = modeOf(room);
  const vacant = state.seats - state.members.length;
  return (
    <div class="page">
      <TopBar />
      <main class="lobby">
        <div class="lobby-title">
          <h1>
            {entry.title}{" "}
            <span class="soft">{mode ? entry.text(`option.mode.${mode}`) : shell("quick")}</span>
          </h1>
          <a
            class="button"
            href={partyAway.value === "" ? links.game(entry.id) : links.room(partyAway.value)}
          >
            <Icon name="back" />
            {shell("lobby.leave")}
          </a>
        </div>
        <p class="waiting" role="timer">
          {t("quick.finding", { people: state.members.length, seats: state.seats, seconds })}
        </p>
        <Stage {...room} game={entry}>
          <div class="stage-foot">
            {state.bots && vacant > 0 && <p class="stage-note">{shell("lobby.bots", { count: vacant })}</p>}
            <Reactions {...room} />
          </div>
        </Stage>
        <section class="panel stack lobby-chat">
          <h2>{shell("chat")}</h2>
          <VoicePanel {...room} />
          <ChatLog connection={connection} />
          <ChatForm {...room} />
        </section>
      </main>
    </div>
  );
}

/** For the leader of a room on a public host. Of the room's settings, only the mode goes along. */
export function QuickPlayButton(room: RoomProps): JSX.Element | null {
  const { connection, state, me } = room;
  const isPublic = hostInfo.value?.public === true;
  const games = useFetched(async () => (isPublic ? api.games() : []), [isPublic]);
  if (!canChangeGame(state, me) || !games?.some(({ id, quick }) => quick && id === state.game)) return null;
  const mode = modeOf(room);
  const play = (): void =>
    void quickPlayTogether(connection.code, state.game, mode ? { mode } : {}).catch(toastError);
  return (
    <Button icon="play" look="wraps" onClick={play}>
      {t("quick.together")}
    </Button>
  );
}
