import type { ComponentChildren, JSX } from "preact";
import { links } from "#web/api/router";
import { StatList } from "#web/ui/stat-list";
import { download } from "../downloads";
import { t } from "../messages";
import { itemName, speciesName } from "../names";
import type { HudState } from "../presenter";
import type { Pictures } from "../scene/pictures";
import { type Ending, isModern } from "../wire";
import { t as hud } from "./messages";

const fullDescent = 9;

interface SummaryProps {
  hud: HudState;
  ending: Ending;
  pictures: Pictures;
  children: ComponentChildren;
}

export function Summary({ hud: { floorInfo, view }, ending, pictures, children }: SummaryProps): JSX.Element {
  const { won, killer, hazard, lastBlow, score, kills, chests, place, seed, size, difficulty, theme } =
    ending;
  const figures = { score, kills, chests, level: view.hero.level, turns: view.turn };
  const ruleset = isModern(floorInfo) ? "modern" : "classic";
  const cause = floorInfo.species[killer] ?? floorInfo.items[hazard];
  const causeName = killer >= 0 ? speciesName(floorInfo, killer) : itemName(floorInfo.items[hazard]);
  const isEnding = isModern(floorInfo) && floorInfo.floors >= fullDescent;
  const thisFloor = {
    ruleset,
    seed,
    size,
    difficulty,
    theme,
    floor: floorInfo.floor,
    floors: floorInfo.floors,
  };
  const whose = view.watching ? ".watched" : "";
  return (
    <div class="summary">
      <section class="panel stack">
        <header>
          <img class="emblem" src={pictures.icon(cause?.picture ?? pictures.named("excalibur"))} alt="" />
          <div>
            <h2>{t(won ? "end.won" : `end.died${whose}`)}</h2>
            <p class="soft">
              {won
                ? isEnding
                  ? hud("end.descent")
                  : t("end.wonText")
                : t(`end.diedText${whose}`, { mob: causeName, floor: floorInfo.floor })}
            </p>
            {!won && isModern(floorInfo) && lastBlow > 0 && (
              <p class="soft">{hud("end.lastBlow", { amount: lastBlow })}</p>
            )}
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
