import games from "parlor:games";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, profile, type RoomInfo } from "../../api/api";
import { links } from "../../api/router";
import { setPageTitle } from "../../base/page-title";
import { ownerKey } from "../../base/stored";
import { findGame, type GameEntry } from "../../engine/game";
import { t } from "../../text/messages";
import { Icon } from "../../ui/icon";
import { InviteButton } from "../../ui/invite";
import { QuitButton } from "../owner/quit";
import { PlayedBefore } from "../profile/played-before";
import { TopBar } from "../top-bar/top-bar";

const refreshMs = 4000;

function Card({ game }: { game: GameEntry }): JSX.Element {
  return (
    <li class="card" style={{ "--accent": game.accent }}>
      <img src={game.cover} alt="" />
      <div class="card-text">
        <h2>
          <a href={links.game(game.id)}>{game.title}</a>
        </h2>
        <p>{game.text("tagline")}</p>
        <span class="chip">
          <Icon name="people" />
          {game.text("crowd")}
        </span>
      </div>
    </li>
  );
}

function OpenRooms(): JSX.Element | null {
  const [rooms, setRooms] = useState<RoomInfo[]>([]);
  useEffect(() => {
    const refresh = (): Promise<void> => api.listedRooms().then(setRooms, () => setRooms([]));
    refresh();
    const timer = setInterval(refresh, refreshMs);
    return () => clearInterval(timer);
  }, []);
  if (rooms.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t("home.open")}</h2>
      <ul class="rooms">
        {rooms.map((room) => (
          <li key={room.code}>
            <a class="panel listed-room" href={links.room(room.code)}>
              <img src={findGame(room.game)?.cover} alt="" />
              <strong class="clipped">{t("home.roomOf", { name: room.leader })}</strong>
              <span class="soft">
                {room.locked && <Icon name="lock" />}
                {t(room.playing ? "home.playing" : "home.waiting")} ·{" "}
                {t("home.members", { members: room.members, seats: room.seats })}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Home(): JSX.Element {
  const [returning, setReturning] = useState(false);
  const isNew = profile.value !== undefined && Object.keys(profile.value.tallies).length === 0;
  useEffect(() => {
    setPageTitle(() => t("parlor"));
  }, []);
  return (
    <div class="page">
      <TopBar />
      <main class="home">
        <div class="welcome">
          <div>
            <h1>{t("home.title")}</h1>
            <p class="soft">{t("home.text")}</p>
          </div>
          {ownerKey.value !== "" && (
            <div class="owner-tools">
              <InviteButton fragment="" />
              <QuitButton />
            </div>
          )}
          {ownerKey.value === "" && isNew && (
            <button type="button" class="button" onClick={() => setReturning(true)}>
              <Icon name="undo" />
              {t("before")}
            </button>
          )}
          {returning && <PlayedBefore onClose={() => setReturning(false)} />}
        </div>
        <ul class="cards">
          {games.map((game) => (
            <Card key={game.id} game={game} />
          ))}
        </ul>
        <OpenRooms />
      </main>
    </div>
  );
}
