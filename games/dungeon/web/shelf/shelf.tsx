// What is under the Play button: a choice of run, the player's maps, and their best scores.

import "./shelf.css";
import type { JSX } from "preact";
import type { ShelfProps } from "#shell/game";
import { Maps } from "./maps";
import { NewRun } from "./new-run";
import { Scores } from "./scores";

export function Shelf({ play, path }: ShelfProps): JSX.Element {
  return (
    <div class="dungeon-shelf">
      <NewRun play={play} />
      <Maps play={play} path={path} />
      <Scores />
    </div>
  );
}
