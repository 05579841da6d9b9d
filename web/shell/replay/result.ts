import type { ReplayFacts } from "../../api/api";
import { type GameEntry, nameIn } from "../../engine/game";
import { formatNumber } from "../../text/catalogue";
import { t } from "../../text/messages";

/** How a match that has an outcome ended. */
export function verdictOf(game: GameEntry, winner: string | null): string {
  if (winner) return t("replay.winner", { name: nameIn(game, "winner", winner) });
  return game.text("defeat") === "defeat" ? t("replay.noWinner") : game.text("defeat");
}

/** The viewer's own result where it is known, and then the score or, in a game without one, the kills. */
export function resultOf(game: GameEntry, { complete, winner, viewer, figures }: ReplayFacts): string {
  const { score, kills } = viewer?.figures ?? figures ?? {};
  const parts: string[] = [];
  if (viewer?.won) parts.push(t("replay.won"));
  else if (viewer?.place) parts.push(t("replay.place", { place: viewer.place }));
  if (complete && !viewer?.won) parts.push(verdictOf(game, winner));
  if (parts.length === 0) parts.push(t("replay.cut"));
  if (score !== undefined) parts.push(t("replay.score", { score: formatNumber(score) }));
  else if (kills !== undefined) parts.push(`${game.text("tally.kills")}: ${formatNumber(kills)}`);
  return parts.join(" · ");
}
