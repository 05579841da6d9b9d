import type { ComponentChildren, JSX } from "preact";
import { links } from "#web/api/router";
import { StatList } from "#web/ui/stat-list";
import { download } from "../downloads";
import { t } from "../messages";
import { speciesName } from "../names";
import type { HudState } from "../presenter";
import type { Pictures } from "../scene/pictures";
import type { Ending } from "../wire";

interface SummaryProps {
  hud: HudState;
  ending: Ending;
  pictures: Pictures;
  children: ComponentChildren;
}

export function Summary({ hud: { floorInfo, view }, ending, pictures, children }: SummaryProps): JSX.Element {
  const { won, killer, score, kills, chests, place, seed, size, difficulty, theme } = ending;
  const figures = { score, kills, chests, level: view.hero.level, turns: view.turn };
  const thisFloor = { seed, size, difficulty, theme, floor: floorInfo.floor, floors: floorInfo.floors };
  const whose = view.watching ? ".watched" : "";
  return (
    <div class="summary">
      <section class="panel stack">
        <header>
          <img
            class="emblem"
            src={pictures.icon(floorInfo.species[killer]?.picture ?? pictures.named("excalibur"))}
            alt=""
          />
          <div>
            <h2>{t(won ? "end.won" : `end.died${whose}`)}</h2>
            <p class="soft">
              {won
                ? t("end.wonText")
                : t(`end.diedText${whose}`, { mob: speciesName(floorInfo, killer), floor: floorInfo.floor })}
            </p>
            {place > 0 && !view.watching && <p class="urgent">{t("end.place", { place })}</p>}
          </div>
        </header>
        <StatList of={Object.entries(figures).map(([name, value]) => [t.named(`end.${name}`), value])} />
        {children}
        <footer class="small soft">
          <a href={links.game("dungeon")}>{t("end.choose")}</a>
          {seed && (
            <>
              <span>{t("scores.seed", { seed })}</span>
              <button type="button" onClick={() => download(thisFloor)}>
                {t("end.export")}
              </button>
            </>
          )}
        </footer>
      </section>
    </div>
  );
}
