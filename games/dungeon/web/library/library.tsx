// What is under the Play button: saved runs, a choice of run, the player's maps, and their best scores.

import "./library.css";
import type { JSX } from "preact";
import type { LibraryProps } from "#web/engine/game";
import { SavedGames } from "#web/engine/saved-games";
import { Maps } from "./maps";
import { NewRun } from "./new-run";
import { Scores } from "./scores";

export function GameLibrary({ play, path, pack }: LibraryProps): JSX.Element {
  return (
    <div class="dungeon-library">
      <SavedGames game="dungeon" kind="run" play={play} />
      <NewRun play={play} pack={pack} />
      <Maps play={play} path={path} />
      <Scores pack={pack?.name ?? ""} />
    </div>
  );
}
