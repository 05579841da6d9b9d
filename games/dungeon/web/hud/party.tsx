// What the party has and how it stands: gold, keys, the hero's statuses, and the friends.

import type { JSX } from "preact";
import { Icon } from "#web/ui/icon";
import type { Controls } from "../controls";
import { heroName, traitTexts } from "../names";
import type { HudState } from "../presenter";
import type { Pictures } from "../scene/pictures";
import { type FloorInfo, type Hero, TurnState } from "../wire";
import { ClassChoice, portraitOf } from "./choices";
import { JournalButton } from "./journal";
import { t } from "./messages";

/** A phone shows these in place of the words. */
const marks: Partial<Record<TurnState, JSX.Element | string>> = {
  [TurnState.ToAct]: "…",
  [TurnState.Acted]: <Icon name="check" />,
  [TurnState.Down]: <Icon name="skull" />,
};

function Friend({
  floorInfo,
  hero,
  pictures,
}: {
  floorInfo: FloorInfo;
  hero: Hero;
  pictures: Pictures;
}): JSX.Element {
  const state = TurnState[hero.state];
  const mark = marks[hero.state];
  const notes = [hero.bot && t("party.bot"), mark && t.named(`party.${state}`)];
  return (
    <li class={`friend pane ${state.toLowerCase()}`} style={{ "--share": hero.health / hero.fullHealth }}>
      <img src={portraitOf(floorInfo, hero.role, pictures)} alt="" />
      <bdi class="clipped">{heroName(floorInfo, hero)}</bdi>
      <span class="left">{hero.health}</span>
      <span class="mark" aria-hidden="true">
        {mark}
      </span>
      <small>{notes.filter(Boolean).join(" · ")}</small>
    </li>
  );
}

export function Standing({
  hud,
  pictures,
  controls,
}: {
  hud: HudState;
  pictures: Pictures;
  controls: Controls | undefined;
}): JSX.Element {
  const { floorInfo, view } = hud;
  return (
    <div class="standing">
      <div class="purse">
        <p class="pane">
          <img src={pictures.icon(pictures.named("gold"))} alt={t("gold")} />
          <b>{view.gold}</b>
          <img src={pictures.icon(pictures.named("key"))} alt={t("keys")} />
          <b>{view.keys}</b>
        </p>
        {controls && <JournalButton pictures={pictures} controls={controls} />}
      </div>
      {view.friends.length > 0 && (
        <ul aria-label={t("party")}>
          {view.friends.map((hero) => (
            <Friend key={hero.number} floorInfo={floorInfo} hero={hero} pictures={pictures} />
          ))}
        </ul>
      )}
      {view.hero.statuses.length > 0 && (
        <p class="statuses pane">{traitTexts("status", view.hero.statuses).join(" · ")}</p>
      )}
      {controls && view.hero.mayChangeClass && (
        <ClassChoice hud={hud} pictures={pictures} controls={controls} />
      )}
    </div>
  );
}

/** Why the hero cannot act. */
export function TurnNote({ hud: { floorInfo, view } }: { hud: HudState }): JSX.Element {
  const awaited = view.friends.filter(({ state }) => state === TurnState.ToAct);
  const names = awaited.map((hero) => heroName(floorInfo, hero)).join(", ");
  return (
    <p class="lesson pane" role="status">
      {view.hero.state === TurnState.Down ? t("party.youAreDown") : t("party.waiting", { names })}
    </p>
  );
}
