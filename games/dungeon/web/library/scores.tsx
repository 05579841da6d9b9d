import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "#web/api/api";
import { formatNumber } from "#web/text/catalogue";
import { toastError } from "#web/ui/toasts";
import { t } from "../messages";
import { contentName, contentText } from "../names";

interface Score {
  score: number;
  won: boolean;
  floor: number;
  killer?: string;
  map?: string;
  seed?: number;
}

/** Those of the runs with the pack of that name, or with none. */
export function Scores({ pack }: { pack: string }): JSX.Element | null {
  const [scores, setScores] = useState<Score[]>([]);
  useEffect(
    () =>
      void api
        .scores<Score>("dungeon")
        .then((boards) => setScores(boards.find((board) => board.pack === pack)?.best ?? []), toastError),
    [pack],
  );
  if (scores.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>{t("scores")}</h2>
      <ul>
        {scores.map(({ score, won, floor, killer = "", map, seed = 0 }, place) => (
          <li key={place} class="entry">
            <b>{formatNumber(score)}</b>
            <span>
              {won
                ? t("scores.won")
                : t("scores.died", {
                    killer: contentText(`unit.${killer}`) ?? contentName("item", killer),
                    floor,
                  })}
            </span>
            <bdi class="soft small">{map ?? t("scores.seed", { seed })}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}
