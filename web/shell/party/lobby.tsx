import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  BackToLobbyT,
  EndEveningT,
  Format,
  Phase,
  SetReadyT,
  StartCountdownT,
  StartT,
  WatchT,
} from "#generated/shell_generated";
import { links } from "../../api/router";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Icon, IconButton } from "../../ui/icon";
import { audience, canChangeGame, canStart, type RoomProps } from "../connection/room-connection";
import { ChatForm, ChatLog } from "../room/chat";
import { JoinCode, RoomInviteButton } from "../room/join-code";
import type { RoomGame } from "../room/room-game";
import { Settings } from "../room/settings";
import { TopBar } from "../top-bar/top-bar";
import type { VoiceRoomProps } from "../voice/voice";
import { VoicePanel } from "../voice/voice-panel";
import { EveningSummary, Finale, hasResults } from "./evening";
import { EveningButton } from "./evening-button";
import { Feed } from "./feed";
import { FormatChoice } from "./format";
import { EndRoundButton } from "./in-match";
import { Matches } from "./matches";
import { t } from "./messages";
import { Picker } from "./picker";
import { QuickPlayButton } from "./quick-lobby";
import { Reactions, Stage } from "./stage";

type LobbyProps = VoiceRoomProps & { game: RoomGame; onFailure(error: unknown): void };

function StartButton({ connection, state, me }: RoomProps): JSX.Element | null {
  if (state.members.some((member) => member.playing)) return <p class="waiting">{shell("lobby.tooLate")}</p>;
  if (state.party.voteMs >= 0) return null;
  if (!canStart(state)) return <p class="waiting">{shell("lobby.noPlayers")}</p>;
  if (!me.leader) {
    const name = state.members.find((member) => member.leader)?.name ?? "";
    if (me.team === audience || state.phase !== Phase.Lobby)
      return <p class="waiting">{shell("lobby.waitingFor", { name })}</p>;
    return (
      <Button
        look={me.ready ? "large wraps" : "primary large"}
        onClick={() => connection.request("SetReady", new SetReadyT(!me.ready))}
      >
        {me.ready ? shell("lobby.waitingFor", { name }) : t("ready")}
      </Button>
    );
  }
  if (state.party.countdownMs >= 0)
    return (
      <Button look="large" onClick={() => connection.request("BackToLobby", new BackToLobbyT())}>
        {shell("cancel")}
      </Button>
    );
  const start = (): void =>
    state.members.length > 1 || me.loading
      ? connection.request("StartCountdown", new StartCountdownT())
      : connection.request("Start", new StartT());
  return (
    <Button look="primary huge" onClick={start}>
      {shell("lobby.start")}
    </Button>
  );
}

function Vacancies({ state }: RoomProps): JSX.Element | null {
  const { seats, members, bots, party } = state;
  const vacant = seats - members.filter(({ team }) => team !== audience).length;
  const isTournament = party.format === Format.Knockout || party.format === Format.RoundRobin;
  if (vacant <= 0 || isTournament) return null;
  return <p class="stage-note">{shell(bots ? "lobby.bots" : "lobby.vacant", { count: vacant })}</p>;
}

function EveningPanel(room: RoomProps): JSX.Element | null {
  const { connection, state, me } = room;
  const [ending, setEnding] = useState(false);
  const evening = connection.evening.value;
  if (!hasResults(evening)) return null;
  return (
    <section class="panel stack lobby-evening">
      <h2>{t(evening.finished ? "podium" : "standings")}</h2>
      {evening.finished && <Finale evening={evening} />}
      <EveningSummary evening={evening} />
      <div class="choices">
        <EveningButton {...room} label={t("rounds")} />
        {canChangeGame(state, me) && !evening.finished && (
          <Button icon="trophy" onClick={() => setEnding(true)}>
            {t("end.evening")}
          </Button>
        )}
      </div>
      {ending && (
        <Confirm
          title={t("end.eveningAsk")}
          text={t("end.eveningText")}
          action={t("end.evening")}
          onConfirm={() => connection.request("EndEvening", new EndEveningT())}
          onClose={() => setEnding(false)}
        />
      )}
    </section>
  );
}

export function Lobby({ game, onFailure, ...room }: LobbyProps): JSX.Element {
  const { connection, state, me } = room;
  const { entry, loaded } = game;
  /** The channel of the match whose delayed feed they have asked for. */
  const [followed, setFollowed] = useState(0);
  const follow = (channel: number): void => {
    setFollowed(channel);
    connection.request("Watch", new WatchT(channel));
  };
  const finished = connection.evening.value?.finished;
  useEffect(() => window.scrollTo(0, 0), [finished]);

  const [match] = state.party.matches;
  const codec = connection.feedCodec.value;
  const isFollowing = match !== undefined && followed === match.channel;
  if (isFollowing && codec && loaded)
    return (
      <main class="match">
        <Feed {...room} game={loaded} codec={codec} onEnded={() => follow(0)} onFailure={onFailure} />
        <div class="match-bar">
          <IconButton icon="back" label={shell("after.lobby")} onClick={() => follow(0)} />
        </div>
      </main>
    );

  const isFixed =
    !me.leader || state.phase !== Phase.Lobby || state.party.voteMs >= 0 || state.party.countdownMs >= 0;
  const hasFeed = match?.over === false && state.watchers === 0 && loaded?.Replay !== undefined;
  return (
    <div class="page">
      <TopBar />
      <main class="lobby">
        <div class="lobby-title">
          <h1>
            {entry.title} <span class="soft">{shell("lobby.title")}</span>
          </h1>
          {state.party.joinCode !== "" && <JoinCode digits={state.party.joinCode} />}
          <RoomInviteButton {...room} />
          <a class="button" href={state.party.isParty ? links.home : links.game(entry.id)}>
            <Icon name="back" />
            {shell("lobby.leave")}
          </a>
        </div>
        {state.matchLost && (
          <p class="panel match-lost" role="alert">
            <strong>{shell("ended.match_lost")}</strong> {shell("ended.match_lost.text")}
          </p>
        )}
        {finished && <EveningPanel {...room} />}
        <Stage {...room} game={entry}>
          {state.awaitsOwner && <p class="stage-note">{shell("lobby.awaitsOwner")}</p>}
          {hasFeed && isFollowing && <p class="stage-note">{t("feed.soon")}</p>}
          <div class="stage-foot">
            <Vacancies {...room} />
            {hasFeed && !isFollowing && (
              <Button icon="eye" onClick={() => follow(match.channel)}>
                {t("matches.watch")}
              </Button>
            )}
            <EndRoundButton {...room} />
            <QuickPlayButton {...room} />
            <Reactions {...room} />
          </div>
        </Stage>
        {state.phase === Phase.Playing && <Matches {...room} />}
        <Picker {...room} />
        <div class="lobby-panels">
          {!finished && <EveningPanel {...room} />}
          <section class="panel stack">
            <h2>{shell("lobby.settings")}</h2>
            {!state.endless && (state.party.isParty || state.members.length > 1) && (
              <FormatChoice {...room} disabled={isFixed} />
            )}
            <Settings key={entry.id} {...room} game={entry} options={game.options} disabled={isFixed} />
          </section>
          <section class="panel stack lobby-chat">
            <h2>{shell("chat")}</h2>
            <VoicePanel {...room} />
            <ChatLog connection={connection} />
            <ChatForm {...room} />
          </section>
        </div>
        <div class="lobby-start">
          <StartButton {...room} />
        </div>
      </main>
    </div>
  );
}
