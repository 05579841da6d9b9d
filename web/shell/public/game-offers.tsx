// What a public host adds to a game's page.

import "./public.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, hostInfo } from "../../api/api";
import { quickPlay } from "../../api/quick-play";
import { links } from "../../api/router";
import type { GameEntry } from "../../engine/game";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import { useFetched } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { t } from "./messages";

function QuickPlay({ game, modes }: { game: GameEntry; modes: string[] }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const play = (mode: string): void => {
    setBusy(true);
    quickPlay(game.id, mode === "" ? {} : { mode }).catch((error) => {
      toastError(error);
      setBusy(false);
    });
  };
  return (
    <section class="panel stack quick-play" aria-label={shell("quick")}>
      <h3>{shell("quick")}</h3>
      <div class="choices">
        {modes.map((mode) => (
          <Button key={mode} look="accented" disabled={busy} onClick={() => play(mode)}>
            {mode === "" ? shell("play") : game.text(`option.mode.${mode}`)}
          </Button>
        ))}
      </div>
      <p class="soft small">{t("quick.text", { seconds: hostInfo.value?.quick_wait_seconds ?? 0 })}</p>
    </section>
  );
}

export function GameOffers({ game }: { game: GameEntry }): JSX.Element | null {
  const info = useFetched(api.games)?.find(({ id }) => id === game.id);
  if (!info) return null;
  return (
    <>
      {info.quick && (
        <QuickPlay game={game} modes={info.options.find(({ key }) => key === "mode")?.choices ?? [""]} />
      )}
      {info.leaderboards.length > 0 && (
        <a class="button" href={links.leaderboards(game.id)}>
          <Icon name="trophy" />
          {shell("leaderboards")}
        </a>
      )}
    </>
  );
}
