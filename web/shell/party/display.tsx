// A room on a television or a shared window. It has no controls.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Phase } from "#generated/shell_generated";
import { links } from "../../api/router";
import { useAvatars } from "../../engine/people";
import { useFetched } from "../../ui/hooks";
import { invitation } from "../../ui/invite";
import { QrCode } from "../../ui/share-link";
import { playersIn, type RoomProps } from "../connection/room-connection";
import { JoinCode } from "../room/join-code";
import type { RoomGame } from "../room/room-game";
import type { VoiceRoomProps } from "../voice/voice";
import { EveningSummary, Finale, hasResults } from "./evening";
import { Feed } from "./feed";
import { Matches } from "./matches";
import { t } from "./messages";
import { Picker } from "./picker";
import { Stage } from "./stage";

type DisplayProps = VoiceRoomProps & { game: RoomGame; onFailure(error: unknown): void };

/** How long a result stays on screen before the standings. */
const resultMs = 6000;

/** It shows the short code and never the link, so that whoever sees it gets in only as the leader allows. */
function HowToJoin({ state }: RoomProps): JSX.Element | null {
  const found = useFetched(invitation);
  const { joinCode } = state.party;
  if (joinCode === "" || !found) return null;
  return (
    <div class="how-to-join">
      {found.caveat === undefined && <QrCode text={found.base + links.join(joinCode)} />}
      <div>
        <p class="soft">
          {found.caveat?.() ?? t("display.join", { address: found.base.replace(/^http:\/\/|\/$/g, "") })}
        </p>
        <JoinCode digits={joinCode} />
      </div>
    </div>
  );
}

function Board({ game, ...room }: DisplayProps): JSX.Element {
  const { state, connection } = room;
  const evening = connection.evening.value;
  const isPlaying = state.phase === Phase.Playing;
  return (
    <main class="display">
      <header>
        <h1>{game.entry.title}</h1>
        <HowToJoin {...room} />
      </header>
      <div class="stack">
        {hasResults(evening) && evening.finished && !isPlaying && state.party.voteMs < 0 && (
          <Finale evening={evening} />
        )}
        <Stage {...room} game={game.entry}>
          {isPlaying && <p class="stage-note">{t(state.watchers > 0 ? "display.race" : "feed.soon")}</p>}
        </Stage>
        {isPlaying ? <Matches {...room} /> : <Picker {...room} />}
      </div>
      {hasResults(evening) && (
        <section class="panel stack">
          <EveningSummary evening={evening} />
        </section>
      )}
    </main>
  );
}

export function Display(props: DisplayProps): JSX.Element {
  const { game, connection, state, me, onFailure } = props;
  /** The channel of the last match that has been shown to its end. */
  const [shown, setShown] = useState<number>();
  const isOver = state.phase === Phase.Over;
  useEffect(() => {
    if (!isOver || !me.seated) return;
    const timer = setTimeout(() => setShown(state.channel), resultMs);
    return () => clearTimeout(timer);
  }, [isOver, me.seated, state.channel]);
  useAvatars(playersIn(state));

  const { loaded } = game;
  const codec = connection.feedCodec.value;
  if (!loaded || shown === state.channel || !(me.seated || codec)) return <Board {...props} />;
  return (
    <main class="match on-display">
      {codec ? (
        <Feed
          key={state.channel}
          {...props}
          game={loaded}
          codec={codec}
          onEnded={() => setShown(state.channel)}
        />
      ) : (
        <loaded.Match
          key={connection.match.key}
          link={connection.match}
          afterMatch={null}
          home=""
          pack=""
          online={connection.online.value}
          covered={false}
          openMenu={() => {}}
          onFailure={onFailure}
        />
      )}
      {state.party.joinCode !== "" && <JoinCode digits={state.party.joinCode} />}
    </main>
  );
}
