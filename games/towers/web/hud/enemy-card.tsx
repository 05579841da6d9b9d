import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "#web/ui/icon";
import { kindAbout, kindName, t as kinds } from "../kinds/messages";
import { EnemyPicture } from "../pictures";
import type { HudState } from "../presenter";
import { pagesOf } from "./introductions";
import { t } from "./messages";
import { roomy } from "./screen-size";

const readingMs = { card: 4000, trait: 4000 };

/** It turns its own pages, except while the game is paused. */
export function EnemyCard({ presenter: { introductions }, status }: HudState): JSX.Element | null {
  const cards = introductions.cards.value;
  const enemy = cards?.enemies[0];
  const page = cards?.page ?? 0;
  const traits = (roomy.value ? enemy?.traits : enemy?.traits.slice(page, page + 1)) ?? [];
  useEffect(() => {
    if (status.paused) return;
    const timer = setTimeout(() => introductions.turn(), readingMs.card + traits.length * readingMs.trait);
    return () => clearTimeout(timer);
  }, [cards, status.paused]);
  if (!cards || !enemy) return null;
  const pages = pagesOf(enemy);
  const isLast = cards.enemies.length === 1 && page + 1 >= pages;
  return (
    <section key={enemy.id} class="enemy-card" aria-label={kindName(enemy.id)} aria-live="polite">
      <EnemyPicture id={enemy.id} />
      <div class="lines">
        <p class="who">
          <b>{kindName(enemy.id)}</b> {!cards.asked && <span class="tag">{t("card.new")}</span>}{" "}
          {pages > 1 && <span class="pages">{`${page + 1}/${pages}`}</span>}
        </p>
        {traits.length === 0 && <p>{kindAbout(enemy.id)}</p>}
        {traits.map((trait) => (
          <p key={trait}>
            <b class="trait">{kinds.named(`trait.${trait}`)}</b> {kinds.named(`trait.answer.${trait}`)}
          </p>
        ))}
      </div>
      <IconButton
        icon={isLast ? "check" : "next"}
        label={isLast ? t("card.done") : t("card.more")}
        onClick={() => introductions.turn()}
      />
    </section>
  );
}
