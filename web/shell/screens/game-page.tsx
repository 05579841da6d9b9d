import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, hostInfo, profile, type RoomParams } from "../../api/api";
import type { StoredPack } from "../../api/packs";
import { links, route } from "../../api/router";
import { setPageTitle } from "../../base/page-title";
import { type GameEntry, type LibraryProps, preloadSoon } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { useFetched } from "../../ui/hooks";
import { Icon, IconButton } from "../../ui/icon";
import { StatList } from "../../ui/stat-list";
import { toastError } from "../../ui/toasts";
import { TopBar } from "../top-bar/top-bar";

/** By game. A choice lasts until the page is loaded again, so that it is still there after a match. */
const chosenPacks = new Map<string, StoredPack | undefined>();

function PlayerRecord({ game }: { game: GameEntry }): JSX.Element | null {
  const tallies = profile.value?.tallies[game.id];
  if (tallies === undefined) return null;
  return (
    <StatList
      label={t("game.record")}
      of={game.tallies.map((name) => [game.text(`tally.${name}`), tallies[name] ?? 0])}
    />
  );
}

export function GamePage({ game }: { game: GameEntry }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [library, setLibrary] = useState<{ View: FunctionComponent<LibraryProps> }>();
  useEffect(() => {
    setPageTitle(() => game.title);
    game.loadLibrary?.().then((View) => setLibrary({ View }), toastError);
    return preloadSoon(game);
  }, [game]);

  const isPublic = hostInfo.value?.public === true;
  const forStrangers = useFetched(
    async () => (isPublic ? import("../public/game-offers") : undefined),
    [isPublic],
  );

  const packs = useFetched(() => import("../packs/packs"));
  const [pack, setPack] = useState(chosenPacks.get(game.id));
  const choosePack = (chosen: StoredPack | undefined): void => {
    chosenPacks.set(game.id, chosen);
    setPack(chosen);
  };
  const path = route.value.slice(1);

  const makeRoom = async (params: RoomParams): Promise<void> => {
    setBusy(true);
    try {
      await game.prepare?.(params);
      location.hash = links.room((await api.makeRoom(game.id, { pack: pack?.id, ...params })).code);
    } catch (error) {
      toastError(error);
      setBusy(false);
    }
  };

  return (
    <div class="page" style={{ "--accent": game.accent }}>
      <TopBar />
      <main class="game-page" data-game={game.id}>
        <img class="hero" src={game.cover} alt="" />
        <div class="intro">
          <a class="back" href={links.home}>
            <Icon name="back" />
            {t("home.back")}
          </a>
          <h1>{game.title}</h1>
          <p class="soft">{game.text("about")}</p>
          {pack && (
            <div class="row chosen-pack">
              <bdi>{t("pack.with", { name: pack.name })}</bdi>
              <IconButton icon="close" label={t("pack.without")} onClick={() => choosePack(undefined)} />
            </div>
          )}
          <Button look="primary huge" disabled={busy} onClick={() => makeRoom({ start: true })}>
            {t("play")}
          </Button>
          {forStrangers && !pack && <forStrangers.GameOffers game={game} />}
          {!game.noLobby && (
            <>
              <Button icon="people" look="large" disabled={busy} onClick={() => makeRoom({ start: false })}>
                {t("game.friends")}
              </Button>
              <p class="soft small hint">{t("game.friendsText")}</p>
            </>
          )}
          <PlayerRecord game={game} />
        </div>
        {library && <library.View play={makeRoom} path={path} pack={pack} />}
        {packs && (
          <packs.Packs
            game={game}
            linked={path[0] === "pack" ? path[1] : undefined}
            current={pack}
            onChoose={choosePack}
          />
        )}
      </main>
    </div>
  );
}
