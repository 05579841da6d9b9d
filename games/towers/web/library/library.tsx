// The game's page under Play: unfinished games, the campaign, the player's own maps, Rules and Scores.

import "./library.css";
import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { SavedGames } from "#web/engine/saved-games";
import { wordsIn } from "#web/text/pack-words";
import { Button } from "#web/ui/button";
import { Icon } from "#web/ui/icon";
import { toastError } from "#web/ui/toasts";
import { type Board, Client } from "../client";
import { libraryLinks } from "../links";
import { mapName } from "../map-name";
import { t } from "../messages";
import { Stars } from "../pictures";
import { loadArt } from "../scene/art";
import { Editor } from "./editor";
import { MapDialog, Thumbnail } from "./map-dialog";
import { bytesOf, fetchLibrary, fetchMap, game, type Library, type OwnMap } from "./own-maps";
import { Rules } from "./rules";
import { Scores } from "./scores";

function SavedMap({ client, id }: { client: Client; id: string }): JSX.Element {
  const [board, setBoard] = useState<Board>();
  useEffect(() => {
    documents
      .content(id)
      .then(bytesOf)
      .then((bytes) => setBoard(client.savedMap(bytes)), toastError);
  }, [id]);
  return board ? <Thumbnail board={board} /> : <span class="thumbnail" />;
}

interface MapCardProps {
  board: Board;
  href: string;
  number?: number;
  stars?: number;
}

function MapCard({ board, href, number, stars }: MapCardProps): JSX.Element {
  return (
    <li>
      <a class="panel map-card" href={href}>
        <Thumbnail board={board} />
        {number !== undefined && <b class="number">{number}</b>}
        <bdi>{mapName(board)}</bdi>
        {stars !== undefined && <Stars count={stars} />}
      </a>
    </li>
  );
}

interface GameLibraryProps extends LibraryProps {
  client: Client;
  builtIn: Board[];
}

function GameLibrary({ client, builtIn, play, path, pack }: GameLibraryProps): JSX.Element {
  const [page, id] = path;
  const [library, setLibrary] = useState<Library>({ maps: [], scores: [] });
  const [linked, setLinked] = useState<OwnMap & { page?: string }>();
  const [open, setOpen] = useState<"rules" | "scores">();
  useEffect(() => {
    fetchLibrary(client).then(setLibrary, toastError);
    if (id && (page === "map" || page === "editor"))
      fetchMap(client, id).then((found) => setLinked({ ...found, page }), toastError);
  }, [page, id]);

  // One that was fetched for another page may have been edited since.
  const map = linked && linked.id === id && linked.page === page ? linked : undefined;
  const owned = library.maps.some((own) => own.id === id);
  const level = page === "level" ? builtIn.find((board) => board.id === id) : undefined;
  const starsOn = (board: Board): number =>
    library.scores.find((scores) => scores.mode === "campaign" && scores.map === board.id && !scores.pack)
      ?.stars ?? 0;
  const packMaps = pack?.facts.adds.filter(({ group }) => group === "maps") ?? [];
  const close = (): void => setOpen(undefined);
  return (
    <section class="towers library stack">
      <SavedGames
        game={game}
        kind="tower-game"
        play={play}
        picture={(save) => <SavedMap client={client} id={save.id} />}
      />
      {packMaps.length > 0 && (
        <div class="welcome">
          <h2>{t("library.packMaps")}</h2>
          <div class="choices">
            {packMaps.map(({ id: map, name }) => (
              <Button
                key={map}
                icon="map"
                onClick={() => play({ start: true, options: { mode: "campaign", map } })}
              >
                <bdi>{wordsIn(name)}</bdi>
              </Button>
            ))}
          </div>
        </div>
      )}
      <div class="welcome">
        <h2>{t("option.mode.campaign")}</h2>
        <div class="row">
          <Button icon="help" onClick={() => setOpen("rules")}>
            {t("rules")}
          </Button>
          <Button icon="trophy" onClick={() => setOpen("scores")}>
            {t("scores")}
          </Button>
        </div>
      </div>
      <ul class="map-cards">
        {builtIn.slice(1).map((board, place) => (
          <MapCard
            key={board.id}
            board={board}
            href={libraryLinks.level(board.id)}
            number={place + 1}
            stars={starsOn(board)}
          />
        ))}
      </ul>
      <div class="welcome">
        <h2>{t("library.more")}</h2>
        <div class="choices">
          <Button
            icon="map"
            onClick={() => play({ start: true, options: { mode: "campaign", map: "daily" } })}
          >
            {t("library.daily")}
          </Button>
          <Button icon="reload" onClick={() => play({ start: true, options: { mode: "endless" } })}>
            {t("library.endless")}
          </Button>
          <a class="button" href={libraryLinks.editor()}>
            <Icon name="pencil" /> {t("editor")}
          </a>
        </div>
      </div>
      <ul class="map-cards">
        {builtIn.slice(0, 1).map((board) => (
          <MapCard key={board.id} board={board} href={libraryLinks.level(board.id)} />
        ))}
        {library.maps.map((own) => (
          <MapCard key={own.id} board={own.board} href={libraryLinks.map(own.id)} />
        ))}
      </ul>
      {open === "rules" && <Rules onClose={close} />}
      {open === "scores" && <Scores boards={library.scores} onClose={close} />}
      {level && <MapDialog board={level} play={play} />}
      {page === "map" && map && <MapDialog board={map.board} document={map.id} owned={owned} play={play} />}
      {page === "editor" && (map || !id) && (
        <Editor key={id} client={client} original={map} owned={owned} play={play} />
      )}
    </section>
  );
}

export async function loadLibrary(): Promise<FunctionComponent<LibraryProps>> {
  const [client] = await Promise.all([Client.start(), loadArt()]);
  const builtIn = client.builtInMaps();
  return (props) => <GameLibrary {...props} client={client} builtIn={builtIn} />;
}
