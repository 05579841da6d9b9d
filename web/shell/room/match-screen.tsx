import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { links } from "../../api/router";
import { ownerKey } from "../../base/stored";
import { LazyDebugOverlay } from "../../engine/debug/lazy-overlay";
import { showsDebugOverlay } from "../../engine/debug/stats";
import type { LoadedGame } from "../../engine/game";
import { isUiKeyEvent } from "../../engine/input/keyboard";
import { playTune } from "../../engine/music";
import { useAvatars } from "../../engine/people";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { IconButton } from "../../ui/icon";
import { Toggle } from "../../ui/toggle";
import { playersIn, type RoomProps } from "../connection/room-connection";
import { ReportButton } from "../moderation/report";
import { QuitButton } from "../owner/quit";
import { SettingsDialog } from "../top-bar/settings";
import { MuteButton } from "../top-bar/top-bar";
import { Speakers } from "../voice/speakers";
import type { VoiceRoomProps } from "../voice/voice";
import { VoiceButton } from "../voice/voice-button";
import { VoicePanel } from "../voice/voice-panel";
import { AfterMatch, optionChanger } from "./after-match";
import { ChatForm, ChatLog } from "./chat";
import { RoomInviteButton } from "./join-code";
import { Members } from "./members";
import { partyFor } from "./party-screens";
import { Access } from "./settings";

type MatchProps = VoiceRoomProps & { game: LoadedGame & { id: string } };

function LeaveButton({ connection, me }: RoomProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const ask = (event: Event): void => {
    if (!me.atStake) return;
    event.preventDefault();
    setAsking(true);
  };
  const leave = (): void => {
    connection.leave();
    location.hash = links.home;
  };
  return (
    <>
      <a class="button" href={links.home} onClick={ask}>
        {t("menu.leave")}
      </a>
      {asking && (
        <Confirm
          title={t("menu.leaveAsk")}
          text={t("menu.leaveText")}
          action={t("lobby.leave")}
          onConfirm={leave}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** Tells a watcher why a game without bots is standing still. */
function PlayerAway({ state, me }: RoomProps): JSX.Element | null {
  const players = state.members.filter(({ playing, channel }) => playing && channel === me.channel);
  if (!me.watching || state.bots || !players[0] || players.some(({ connected }) => connected)) return null;
  return (
    <p class="reconnecting stopping player-away" role="status">
      {t("after.waitingFor", { name: players[0].name })}
    </p>
  );
}

/** Tells a player whose page is ready why the match has not begun. */
function StillLoading({ connection, state, me }: RoomProps): JSX.Element | null {
  const awaited = state.members.filter(({ loading, channel }) => loading && channel === me.channel);
  if (!connection.match.isHeld || me.loading || !awaited[0]) return null;
  return (
    <p class="reconnecting stopping player-away" role="status">
      {t(awaited.length > 1 ? "after.waiting" : "after.waitingFor", {
        count: awaited.length,
        name: awaited[0].name,
      })}
    </p>
  );
}

function Menu({ game, onClose, ...room }: MatchProps & { onClose(): void }): JSX.Element {
  const [setting, setSetting] = useState(false);
  const party = partyFor(room);
  return (
    <Dialog title={t("menu")} wide onClose={onClose}>
      <div class="menu">
        <div class="stack">
          <Button look="primary large" onClick={onClose}>
            {t("menu.resume")}
          </Button>
          {party && <party.PartyMenu {...room} />}
          {!room.state.quick && <RoomInviteButton {...room} />}
          <Button icon="settings" onClick={() => setSetting(true)}>
            {t("settings")}
          </Button>
          {setting && (
            <SettingsDialog game={room.me.watching ? "" : game.id} onClose={() => setSetting(false)} />
          )}
          <LeaveButton {...room} />
          {ownerKey.value !== "" && <QuitButton />}
          <Toggle
            label={t("menu.debug")}
            on={showsDebugOverlay.value}
            onChange={(on) => {
              showsDebugOverlay.value = on;
            }}
          />
          <VoicePanel {...room} />
          <h3>{t("lobby.players")}</h3>
          <Members {...room} />
          <ReportButton {...room} />
          {room.me.leader && <Access {...room} />}
        </div>
        <div class="stack">
          <h3>{t(room.me.watching ? "lobby.audience" : "menu.controls")}</h3>
          {room.me.watching ? <p class="soft">{t("menu.watching")}</p> : <game.Controls />}
        </div>
      </div>
    </Dialog>
  );
}

/** A game, with what the shell lays over every game: the menu, sound, chat and voice. */
export function MatchScreen({
  game,
  onFailure,
  ...room
}: MatchProps & { onFailure(error: unknown): void }): JSX.Element {
  const [open, setOpen] = useState<"menu" | "chat" | "voice">();
  const [quietSince, setQuietSince] = useState(() => performance.now());
  const close = (): void => {
    setOpen(undefined);
    setQuietSince(performance.now());
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const wanted = ({ Escape: "menu", Enter: "chat" } as const)[event.code];
      if (wanted === undefined || event.defaultPrevented || isUiKeyEvent(event)) return;
      event.preventDefault();
      setOpen(wanted);
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);

  useEffect(() => playTune(game.tune), [game.tune]);

  useAvatars(playersIn(room.state));

  const { match } = room.connection;
  return (
    <main class="match">
      <game.Match
        key={match.key}
        link={match}
        afterMatch={<AfterMatch {...room} />}
        playWith={optionChanger(room)}
        home={room.state.worldFile}
        pack={room.state.roomPack.document}
        online={room.connection.online.value}
        covered={open !== undefined}
        openMenu={() => setOpen("menu")}
        onFailure={onFailure}
      />
      {/* A click leaves the focus where it was, so that Space and Enter still reach the game. */}
      <div class="match-bar" role="toolbar" onMouseDown={(event) => event.preventDefault()}>
        <IconButton icon="menu" label={t("menu")} onClick={() => setOpen("menu")} />
        <MuteButton />
        <IconButton
          icon="chat"
          label={t("chat")}
          onClick={() => (open === "chat" ? close() : setOpen("chat"))}
        />
        <VoiceButton {...room} onOpen={() => setOpen("voice")} />
      </div>
      <div class={open === "chat" ? "match-chat open" : "match-chat"}>
        <Speakers {...room} />
        <ChatLog connection={room.connection} since={open === "chat" ? undefined : quietSince} />
        {open === "chat" && <ChatForm {...room} onDone={close} />}
      </div>
      <PlayerAway {...room} />
      <StillLoading {...room} />
      <LazyDebugOverlay live />
      {open === "menu" && <Menu {...room} game={game} onClose={() => setOpen(undefined)} />}
      {open === "voice" && (
        <Dialog title={t("voice")} onClose={() => setOpen(undefined)}>
          <VoicePanel {...room} />
          {room.voice.call.value && <p class="soft small">{t("voice.inMenu")}</p>}
        </Dialog>
      )}
    </main>
  );
}
