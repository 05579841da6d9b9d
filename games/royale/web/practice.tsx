import type { JSX } from "preact";
import { stored } from "#web/base/stored";
import type { LibraryProps } from "#web/engine/game";
import { t } from "./messages";

/** Counts the matches in which the controls were shown. */
export const hintsShown = stored("royale.taught", 0);

/** On the game's page. It stands out for somebody who has never played. */
export function PracticeOffer({ play }: LibraryProps): JSX.Element {
  const isNew = hintsShown.value === 0;
  return (
    <div class="row">
      <button
        type="button"
        class={isNew ? "button primary" : "button"}
        onClick={() => play({ start: true, options: { goal: "practice" } })}
      >
        {t("practice.start")}
      </button>
      {isNew && <p class="soft small">{t("practice.offer")}</p>}
    </div>
  );
}
