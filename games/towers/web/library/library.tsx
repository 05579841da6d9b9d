// The game's page under Play: unfinished games, the campaign, the other modes, and the player's own maps.

import "./page.css";
import stylesUrl from "styles:./styles.css";
import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, profileChanges } from "#web/api/api";
import { loadStyles } from "#web/base/load-styles";
import type { LibraryProps } from "#web/engine/game";
import { SavedGames } from "#web/engine/saved-games";
import { t as shell } from "#web/text/messages";
import { wordsIn } from "#web/text/pack-words";
import { Button } from "#web/ui/button";
import { Icon } from "#web/ui/icon";
import { messageOf, toastError } from "#web/ui/toasts";
import { type Board, Client } from "../client";
import { libraryLinks } from "../links";
import { mapName } from "../map-name";
import { t as entry } from "../messages";
import { Picture } from "../pictures";
import { loadArt } from "../scene/art";
import { type Catalog, campaignOf, fetchCatalog } from "./catalog";
import { Editor } from "./editor/editor";
import { enemiesOf } from "./editor/map-settings";
import { MapDialog } from "./map-dialog";
import { t } from "./messages";
import { bytesOf, fetchLibrary, fetchMap, game, type Library, type OwnMap } from "./own-maps";
import { Ranks } from "./ranks";
import { Rules } from "./rules";
import { Scores } from "./scores";
import { Thumbnail } from "./thumbnail";
import { Upgrades } from "./upgrades";
import { VersusDialog } from "./versus-dialog";
import { WorldMap } from "./world-map";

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

function MapCard({ board, href }: { board: Board; href: string }): JSX.Element {
  return (
    <li>
      <a class="panel map-card" href={href}>
        <Thumbnail board={board} />
        <bdi>{mapName(board)}</bdi>
      </a>
    </li>
  );
}

function PackMaps({ pack, play }: Pick<LibraryProps, "pack" | "play">): JSX.Element | null {
  const maps = pack?.facts.adds.filter(({ group }) => group === "maps") ?? [];
  if (maps.length === 0) return null;
  return (
    <div class="welcome">
      <h2>{t("library.packMaps")}</h2>
      <div class="choices">
        {maps.map(({ id: map, name }) => (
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
  );
}

/** In the world map's place, until the catalog has arrived. */
function Waiting({ failure, onRetry }: { failure?: string; onRetry(): void }): JSX.Element {
  return (
    <div class="panel world-waiting">
      <p class="soft">{failure ?? shell("loading")}</p>
      {failure && (
        <Button icon="reload" onClick={onRetry}>
          {shell("retry")}
        </Button>
      )}
    </div>
  );
}

interface GameLibraryProps extends LibraryProps {
  client: Client;
  builtIn: Board[];
}

function GameLibrary({ client, builtIn, play: openRoom, path, pack }: GameLibraryProps): JSX.Element {
  const [page, id] = path;
  const [library, setLibrary] = useState<Library>({ maps: [], scores: [] });
  const [catalog, setCatalog] = useState<Catalog>();
  const [failure, setFailure] = useState<string>();
  const [ranks] = useState(() => new Ranks());
  const [linked, setLinked] = useState<OwnMap & { page?: string }>();
  const [open, setOpen] = useState<"rules" | "scores" | "upgrades" | "versus">();

  const loadCatalog = async (): Promise<void> => {
    try {
      const fetched = await fetchCatalog();
      ranks.load(fetched);
      setCatalog(fetched);
    } catch (error) {
      setFailure(messageOf(error));
    }
  };
  useEffect(() => void loadCatalog(), [profileChanges.value]);
  useEffect(() => {
    fetchLibrary(client).then(setLibrary, toastError);
    if (id && (page === "map" || page === "editor"))
      fetchMap(client, id).then((found) => setLinked({ ...found, page }), toastError);
  }, [page, id]);

  // A game takes its upgrades from the host.
  const play: LibraryProps["play"] = (params) => void ranks.settled.then(() => openRoom(params));
  // One that was fetched for another page may have been edited since.
  const map = linked && linked.id === id && linked.page === page ? linked : undefined;
  const owned = library.maps.some((own) => own.id === id);
  const level = page === "level" ? builtIn.find((board) => board.id === id) : undefined;
  const stage = catalog?.stages.find((one) => one.id === level?.id);
  const campaign = catalog ? campaignOf(catalog) : [];
  const others = catalog ? builtIn.filter((board) => !campaign.some((one) => one.id === board.id)) : [];
  const close = (): void => setOpen(undefined);
  return (
    <section class="towers library stack">
      <SavedGames
        game={game}
        kind="tower-game"
        play={play}
        picture={(save) => <SavedMap client={client} id={save.id} />}
      />
      <PackMaps pack={pack} play={play} />
      <div class="welcome">
        <h2>{entry.named("option.mode.campaign")}</h2>
        <div class="choices">
          <Button icon="up" disabled={!catalog} onClick={() => setOpen("upgrades")}>
            {t("upgrades")}
            <span class="chip">
              <Picture name="star" />
              {catalog ? ranks.starsLeft(catalog) : 0}
            </span>
          </Button>
          <Button icon="help" disabled={!catalog} onClick={() => setOpen("rules")}>
            {t("rules")}
          </Button>
          <Button icon="trophy" onClick={() => setOpen("scores")}>
            {t("scores")}
          </Button>
        </div>
      </div>
      {catalog ? <WorldMap stages={campaign} /> : <Waiting failure={failure} onRetry={loadCatalog} />}
      <div class="welcome">
        <h2>{t("library.more")}</h2>
        <div class="choices">
          <Button icon="skull" onClick={() => setOpen("versus")}>
            {entry.named("option.mode.versus")}
          </Button>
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
        {others.map((board) => (
          <MapCard key={board.id} board={board} href={libraryLinks.level(board.id)} />
        ))}
        {library.maps.map((own) => (
          <MapCard key={own.id} board={own.board} href={libraryLinks.map(own.id)} />
        ))}
      </ul>
      {open === "scores" && (
        <Scores boards={library.scores} mapOrder={builtIn.map((board) => board.id)} onClose={close} />
      )}
      {open === "versus" && <VersusDialog boards={builtIn} play={play} onClose={close} />}
      {catalog && (
        <>
          {open === "rules" && <Rules catalog={catalog} onClose={close} />}
          {open === "upgrades" && <Upgrades catalog={catalog} ranks={ranks} onClose={close} />}
          {level && (
            <MapDialog key={id} board={level} stage={stage} enemies={stage?.enemies ?? []} play={play} />
          )}
          {page === "map" && map && (
            <MapDialog
              board={map.board}
              enemies={enemiesOf(client, map.board, catalog)}
              document={map.id}
              owned={owned}
              play={play}
            />
          )}
          {page === "editor" && (map || !id) && (
            <Editor key={id} client={client} catalog={catalog} original={map} owned={owned} play={play} />
          )}
        </>
      )}
    </section>
  );
}

export async function loadLibrary(): Promise<FunctionComponent<LibraryProps>> {
  const [client] = await Promise.all([Client.start(), loadArt(), loadStyles(stylesUrl)]);
  const builtIn = client.builtInMaps();
  return (props) => <GameLibrary {...props} client={client} builtIn={builtIn} />;
}
