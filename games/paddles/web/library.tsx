import type { JSX } from "preact";
import type { LibraryProps } from "#web/engine/game";
import { SavedGames } from "#web/engine/saved-games";

export const Library = ({ play }: LibraryProps): JSX.Element => (
  <SavedGames game="paddles" kind="paddles-match" play={play} />
);
