// What is under the Play button: saved runs, a choice of run, the player's maps, and their best scores.

import "./shelf.css";
import type { JSX } from "preact";
import type { ShelfProps } from "#shell/game";
import { SavedGames } from "#shell/saves/saved-games";
import { Maps } from "./maps";
import { NewRun } from "./new-run";
import { Scores } from "./scores";

export function Shelf({ play, path }: ShelfProps): JSX.Element {
  return (
    <div class="dungeon-shelf">
      <SavedGames game="dungeon" kind="run" play={play} />
      <NewRun play={play} />
      <Maps play={play} path={path} />
      <Scores />
    </div>
  );
}
