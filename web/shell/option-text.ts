import type { GameEntry } from "../engine/game";
import { t } from "../text/messages";

/** Words for an option's value. Under "map" it may be a title that a user wrote, or empty for an untitled map. */
export function optionText(game: GameEntry, key: string, value: string): string {
  if (key === "pack") return t("pack.with", { name: value });
  const message = `option.${key}.${value}`;
  if (game.text(message) !== message) return game.text(message);
  return key === "map" ? value || t("lobby.ownMap") : `${game.text(`option.${key}`)} ${value}`;
}
