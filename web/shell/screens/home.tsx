import games from "parlor:games";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, profile, type RoomInfo } from "../../api/api";
import { links } from "../../api/router";
import { setPageTitle } from "../../base/page-title";
import { ownerKey } from "../../base/stored";
import { findGame, type GameEntry } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { usePolling } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { InviteButton } from "../../ui/invite";
import { QuitButton } from "../owner/quit";
import { PlayedBefore } from "../profile/played-before";
import { Page } from "../top-bar/top-bar";
import { PartyPanel } from "./party-panel";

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
  usePolling(() => api.listedRooms().then(setRooms, () => setRooms([])), refreshMs);
  if (rooms.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t("home.open")}</h2>
      <ul class="rooms">
        {rooms.map((room) => (
          <li key={room.code}>
            <a class="panel listed-room" href={links.room(room.code)}>
              <img src={findGame(room.game)?.cover} alt="" />
              <strong>{t("home.roomOf", { name: room.leader })}</strong>
              <span class="soft">
                {room.locked && <Icon name="lock" />}
                {t(room.playing ? "home.playing" : "home.waiting")} ·{" "}
                {t("home.members", { members: room.players, seats: room.seats })}
                {room.members > room.players &&
                  ` · ${t("home.watchers", { count: room.members - room.players })}`}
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
  useEffect(() => setPageTitle(() => t("parlor")), []);
  const tools = (
    <>
      {ownerKey.value !== "" && (
        <div class="owner-tools">
          <InviteButton fragment="" />
          <QuitButton />
        </div>
      )}
      {ownerKey.value === "" && isNew && (
        <Button icon="undo" onClick={() => setReturning(true)}>
          {t("before")}
        </Button>
      )}
      {returning && <PlayedBefore onClose={() => setReturning(false)} />}
    </>
  );
  return (
    <Page heading={t("home.title")} text={t("home.text")} tools={tools}>
      <PartyPanel />
      <ul class="cards">
        {games.map((game) => (
          <Card key={game.id} game={game} />
        ))}
      </ul>
      <OpenRooms />
    </Page>
  );
}
