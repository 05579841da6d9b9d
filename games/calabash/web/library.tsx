// The campaign, on the game's page.

import "./library.css";
import urls from "art:./art";
import type { JSX } from "preact";
import { profile } from "#web/api/api";
import type { LibraryProps } from "#web/engine/game";
import { Icon } from "#web/ui/icon";
import { chapters } from "./chapters";
import { t } from "./messages";

export function Library({ play }: LibraryProps): JSX.Element {
  const tallies = profile.value?.tallies.calabash ?? {};
  const isWon = (number: number): boolean => (tallies[`chapter.${number}`] ?? 0) > 0;
  const furthest = Math.max(0, ...chapters.map((_, place) => (isWon(place + 1) ? place + 1 : 0)));
  return (
    <section class="stack">
      <h2>{t("campaign")}</h2>
      <p class="soft small">{t("campaign.text")}</p>
      <ol class="calabash-chapters">
        {chapters.map((unit, place) => (
          <li key={unit}>
            <button
              type="button"
              disabled={place > furthest}
              onClick={() => play({ start: true, options: { chapter: `${place + 1}` } })}
            >
              <img src={urls[`unit-${unit}`]} alt="" />
              <span>
                <strong>{`${place + 1}. ${t.named(`chapter.${place + 1}`)}`}</strong>
                <small class="soft">
                  <Icon name={isWon(place + 1) ? "check" : place > furthest ? "lock" : "play"} />{" "}
                  {t(
                    isWon(place + 1)
                      ? "campaign.won"
                      : place > furthest
                        ? "campaign.locked"
                        : "campaign.open",
                  )}
                </small>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
