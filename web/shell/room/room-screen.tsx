import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RenameT } from "#generated/shell_generated";
import { ApiError, api, isRefusal, profile, profileChanges, type RoomInfo, signIn } from "../../api/api";
import { links } from "../../api/router";
import { stored } from "../../base/stored";
import { loadToDraw } from "../../engine/game";
import { offerChineseFont } from "../../text/language";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Loading, Notice } from "../../ui/notice";
import { messageOf } from "../../ui/toasts";
import { hasParty, ownMember, RoomConnection } from "../connection/room-connection";
import { Voice } from "../voice/voice";
import { Introduction } from "./introduction";
import { MatchScreen } from "./match-screen";
import { partyScreens, usePartyScreens } from "./party-screens";
import { entryOf, type RoomGame, useRoomGame } from "./room-game";
import { SaveQuestion } from "./save-question";
import { Stopping } from "./stopping";

interface RoomScreenProps {
  code: string;
  asDisplay: boolean;
}

/** The room that this browser was last in, so that a reload or a second tab is not asked for a name. */
const lastRoom = stored("lastRoom", "");

const finalReasons = new Set([
  "no_room",
  "match_lost",
  "failed",
  "idle",
  "closed",
  "taken_over",
  "merged",
  "banned",
  "too_late",
]);
const explainedReasons = new Set(["no_room", "outdated", "unreachable", "crowded", "stopping"]);
const hostIsDown = new Set(["stopping", "unreachable", "node_away", "database_away"]);
const lookAgainMs = 2000;

/** Polls the host while it is `down`, and calls `onBack` when it answers. */
function useHostPolling(code: string, down: boolean, onBack: () => void): void {
  useEffect(() => {
    if (!down) return;
    let looking = true;
    const found = (): void => {
      if (looking) onBack();
      looking = false;
    };
    const look = (): void =>
      void api.reopenRoom(code).then(found, (error) => isRefusal(error, "no_room") && found());
    const timer = setInterval(look, lookAgainMs);
    return () => {
      looking = false;
      clearInterval(timer);
    };
  }, [down]);
}

function Ended({ reason, detail = "" }: { reason: string; detail?: string }): JSX.Element {
  return (
    <Notice title={t.named(`ended.${reason}`)} text={t.named(`ended.${reason}.text`, { detail })}>
      {!finalReasons.has(reason) && (
        <Button look="primary" onClick={() => location.reload()}>
          {t("retry")}
        </Button>
      )}
    </Notice>
  );
}

function Failed({ error }: { error: unknown }): JSX.Element {
  if (error instanceof ApiError && error.reason === "no_webgl")
    return <Notice title={t("ended.broken")} text={error.message} />;
  if (error instanceof ApiError)
    return explainedReasons.has(error.reason) ? (
      <Ended reason={error.reason} />
    ) : (
      <Ended reason="refused" detail={error.message} />
    );
  return <Ended reason="broken" detail={messageOf(error)} />;
}

function PasswordPrompt({ wrong, onTry }: { wrong: boolean; onTry(password: string): void }): JSX.Element {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onTry(typed);
  };
  return (
    <Notice title={t("password.title")} text={wrong ? t("password.wrong") : undefined}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>{t("password.label")}</span>
          <input
            ref={field}
            type="password"
            maxLength={100}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          {t("password.join")}
        </button>
      </form>
    </Notice>
  );
}

async function findRoom(code: string): Promise<RoomInfo> {
  try {
    return await api.room(code);
  } catch (error) {
    if (isRefusal(error, "no_room")) return api.reopenRoom(code);
    throw error;
  }
}

interface Arrival {
  room: RoomInfo;
  game: RoomGame;
}

/** The game is loaded before the socket opens, because a match may start the moment that it does. */
async function arrive(
  { code, asDisplay }: RoomScreenProps,
  onProgress: (share: number) => void,
): Promise<Arrival> {
  const [room] = await Promise.all([findRoom(code), signIn()]);
  if (room.code !== code) location.replace((asDisplay ? links.display : links.room)(room.code));
  const entry = entryOf(room.game);
  // For names and chat.
  offerChineseFont();
  // A party has other games for a browser that cannot play this one.
  const loaded = await loadToDraw(entry, onProgress).catch((error) => {
    if (!room.party || !isRefusal(error, "no_webgl")) throw error;
    return undefined;
  });
  return { room, game: { entry, loaded } };
}

function RoomSession({ code, asDisplay, firstGame }: RoomScreenProps & { firstGame: RoomGame }): JSX.Element {
  const [connection, setConnection] = useState(() => new RoomConnection(code, "", asDisplay));
  const [failure, setFailure] = useState<{ error: unknown }>();
  useEffect(() => () => connection.close(), [connection]);

  const state = connection.state.value;
  const me = state && ownMember(state);
  const { name, avatar } = profile.value ?? {};
  useEffect(() => {
    if (me && name && (me.name !== name || me.avatar !== avatar))
      connection.request("Rename", new RenameT(name, avatar));
  }, [name, avatar]);
  useEffect(() => {
    if (!asDisplay) lastRoom.value = code;
  }, []);
  const game = useRoomGame(connection, code, firstGame);
  const isInLobby = state !== undefined && !me?.seated && !state.opening;
  usePartyScreens(asDisplay || isInLobby || (state !== undefined && hasParty(state)));

  const ended = connection.ended.value;
  useHostPolling(code, hostIsDown.has(ended ?? ""), () =>
    setConnection(new RoomConnection(code, connection.password, asDisplay)),
  );
  const voice = useMemo(() => new Voice(connection), [connection]);
  // Not useEffect, which waits for a frame that a hidden tab does not draw.
  useLayoutEffect(() => () => voice.turnOff(), [voice, ended, failure]);

  if (failure) return <Failed error={failure.error} />;
  if (ended === "password")
    return (
      <PasswordPrompt
        wrong={connection.password !== ""}
        onTry={(typed) => setConnection(new RoomConnection(code, typed, asDisplay))}
      />
    );
  if (ended !== undefined) return <Ended reason={ended} />;
  if (!state || !me) return <Loading label={t("connecting")} share={1} />;

  const fail = (error: unknown): void => {
    console.error(error);
    connection.disconnect();
    setFailure({ error });
  };
  const room = { connection, state, me, voice };
  const party = partyScreens.value;
  const Lobby = state.quick ? party?.QuickLobby : party?.Lobby;
  const Place = asDisplay ? party?.Display : isInLobby ? Lobby : undefined;
  return (
    <div class="room" style={{ "--accent": game.entry.accent }}>
      {Place ? (
        <Place {...room} game={game} onFailure={fail} />
      ) : me.seated && game.loaded && !asDisplay ? (
        <MatchScreen
          key={game.entry.id}
          {...room}
          game={{ ...game.loaded, id: game.entry.id }}
          onFailure={fail}
        />
      ) : game.failure ? (
        <Notice title={t("ended.broken")} text={`${messageOf(game.failure)} ${t("lobby.nextGame")}`} />
      ) : (
        <Loading label={t("loading")} share={1} />
      )}
      {party && <party.Knocks {...room} />}
      {state.question && (
        <SaveQuestion
          key={state.question.state}
          connection={connection}
          game={game.entry}
          question={state.question}
        />
      )}
      {connection.online.value && state.saveFailure !== "" && (
        <p class="save-failure" role="alert" data-cause={state.saveFailure}>
          {t.named(`unsaved.${state.saveFailure}`)}
        </p>
      )}
      {connection.online.value && state.stopsInSeconds > 0 && <Stopping seconds={state.stopsInSeconds} />}
      {!connection.online.value && (
        <p class="reconnecting" role="alert">
          {t("reconnecting")}
        </p>
      )}
    </div>
  );
}

export function RoomScreen(props: RoomScreenProps): JSX.Element {
  const { code, asDisplay } = props;
  const [progress, setProgress] = useState(0.05);
  const [result, setResult] = useState<Partial<Arrival> & { error?: unknown; isNew?: boolean }>();
  const arrived = (arrival: Arrival): void => {
    const { party, members, quick } = arrival.room;
    const hasCompany = party || (members > 0 && !quick && lastRoom.peek() !== code);
    setResult({ ...arrival, isNew: hasCompany && !asDisplay && !profile.peek()?.introduced });
  };
  const enter = (): void => void arrive(props, setProgress).then(arrived, (error) => setResult({ error }));
  useEffect(enter, [code]);
  useHostPolling(code, result?.error instanceof ApiError && hostIsDown.has(result.error.reason), enter);
  if (result === undefined) return <Loading label={t("loading")} share={progress} />;
  if (!result.game) return <Failed error={result.error} />;
  if (result.isNew)
    return (
      <Introduction
        room={code}
        onDone={() => setResult({ ...result, isNew: false })}
        onDisplay={() => location.replace(links.display(code))}
      />
    );
  return <RoomSession key={profileChanges.value} {...props} firstGame={result.game} />;
}
