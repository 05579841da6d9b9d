// Choosing the next game: by the leader, by a vote, or from a playlist.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BackToLobbyT, CallVoteT, ChooseGameT, SetPlaylistT, VoteT } from "#generated/shell_generated";
import { findGame, type GameEntry } from "../../engine/game";
import { t as shell } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Icon, IconButton } from "../../ui/icon";
import { canChangeGame, type RoomProps } from "../connection/room-connection";
import { t } from "./messages";
import { useCountdown } from "./use-countdown";

type Offer = RoomProps["state"]["party"]["offers"][number];

const longestPlaylist = 20;

const gamesIn = (ids: string[]): GameEntry[] => ids.flatMap((id) => findGame(id) ?? []);

/** What a group of this size would get. */
function outlook({ matches, bots, waiting, cooperative }: Offer): string {
  if (waiting > 0) return t("offer.waiting", { count: waiting });
  if (matches > 1) return t(cooperative ? "offer.race" : "offer.matches", { count: matches });
  if (cooperative) return t("offer.together");
  return bots > 0 ? t("offer.bots", { count: bots }) : t("offer.rivals");
}

function GameCard({ offer, connection, state, me }: RoomProps & { offer: Offer }): JSX.Element | null {
  const game = findGame(offer.game);
  if (!game) return null;
  const voting = state.party.voteMs >= 0;
  const choose = (): void =>
    voting
      ? connection.request("Vote", new VoteT(game.id))
      : connection.request("ChooseGame", new ChooseGameT(game.id));
  return (
    <button
      type="button"
      class="game-card"
      style={{ "--accent": game.accent }}
      aria-pressed={game.id === (voting ? me.vote : state.game)}
      disabled={connection.isDisplay || !(voting || canChangeGame(state, me))}
      onClick={choose}
    >
      <img src={game.cover} alt="" />
      <strong>{game.title}</strong>
      <span class="soft">
        {t("offer.seats", { seats: offer.seats })} ·{" "}
        {offer.minutes > 0 ? t("offer.minutes", { minutes: offer.minutes }) : t("offer.endless")}
      </span>
      <span>{outlook(offer)}</span>
      {voting && (
        <span
          class="votes"
          role="img"
          aria-label={t("vote.count", { count: state.members.filter(({ vote }) => vote === game.id).length })}
        >
          {state.members.map(({ id, vote, avatar }) => vote === game.id && <Avatar key={id} of={avatar} />)}
        </span>
      )}
    </button>
  );
}

function PlaylistDialog({ connection, state, onClose }: RoomProps & { onClose(): void }): JSX.Element {
  const { playlist, offers } = state.party;
  const set = (ids: string[]): void => connection.request("SetPlaylist", new SetPlaylistT(ids));
  return (
    <Dialog title={t("playlist")} onClose={onClose}>
      <p class="soft">{t("playlist.text")}</p>
      <ol class="playlist">
        {gamesIn(playlist).map(({ title }, place) => (
          <li key={`${place} ${title}`}>
            <span>
              {place + 1}. {title}
            </span>
            <IconButton
              icon="close"
              label={t("playlist.remove", { game: title })}
              onClick={() => set(playlist.filter((_, other) => other !== place))}
            />
          </li>
        ))}
      </ol>
      <div class="playlist-choices">
        {gamesIn(offers.map(({ game }) => game)).map(({ id, title }) => (
          <Button
            key={id}
            icon="plus"
            disabled={playlist.length >= longestPlaylist}
            onClick={() => set([...playlist, id])}
          >
            {title}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

/** Nothing without a playlist. */
export function NextInPlaylist({ connection, state }: RoomProps): JSX.Element | null {
  const [next] = gamesIn(state.party.playlist);
  if (!next) return null;
  return (
    <Button
      icon="next"
      look="accented wraps"
      onClick={() => connection.request("ChooseGame", new ChooseGameT(next.id))}
    >
      {t("playlist.next", { game: next.title })}
    </Button>
  );
}

/** One press for each other game, for a result screen. */
export function OtherGames({ connection, state }: RoomProps): JSX.Element {
  return (
    <div class="other-games" role="toolbar" aria-label={t("picker")}>
      {gamesIn(state.party.offers.map(({ game }) => game))
        .filter(({ id }) => id !== state.game)
        .map(({ id, title, cover }) => (
          <button
            key={id}
            type="button"
            title={t("picker.change", { game: title })}
            aria-label={t("picker.change", { game: title })}
            onClick={() => connection.request("ChooseGame", new ChooseGameT(id))}
          >
            <img src={cover} alt="" />
          </button>
        ))}
    </div>
  );
}

export function Picker(room: RoomProps): JSX.Element {
  const { connection, state, me } = room;
  const [editing, setEditing] = useState(false);
  const seconds = useCountdown(state.party.voteMs);
  const upcoming = gamesIn(state.party.playlist).map(({ title }) => title);
  return (
    <section class="picker stack" aria-label={t("picker")}>
      <div class="picker-bar">
        <h2>{seconds === undefined ? t("picker") : t("vote.title", { seconds })}</h2>
        {me.leader && seconds !== undefined && (
          <Button onClick={() => connection.request("BackToLobby", new BackToLobbyT())}>
            {shell("cancel")}
          </Button>
        )}
        {canChangeGame(state, me) && seconds === undefined && (
          <>
            <NextInPlaylist {...room} />
            {state.members.length > 1 && (
              <Button icon="hand" onClick={() => connection.request("CallVote", new CallVoteT())}>
                {t("vote.call")}
              </Button>
            )}
            <Button icon="menu" onClick={() => setEditing(true)}>
              {t("playlist")}
            </Button>
          </>
        )}
      </div>
      <div class="game-cards">
        {state.party.offers.map((offer) => (
          <GameCard key={offer.game} {...room} offer={offer} />
        ))}
      </div>
      {upcoming.length > 0 && (
        <p class="soft small">
          <Icon name="next" /> {t("playlist.upcoming", { games: upcoming.join(", ") })}
        </p>
      )}
      {editing && <PlaylistDialog {...room} onClose={() => setEditing(false)} />}
    </section>
  );
}
