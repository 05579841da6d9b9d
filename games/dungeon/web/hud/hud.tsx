import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { device } from "#web/engine/input/device";
import { PlayerAvatar } from "#web/engine/people";
import { bindings, type Controls } from "../controls";
import { t } from "../messages";
import { contentName } from "../names";
import type { HudState, Presenter } from "../presenter";
import { ItemKind, isModern, Prospect, TurnState, Verb } from "../wire";
import { cardFor, promptCard } from "./card-choice";
import { Talents } from "./choices";
import { Tutorial } from "./help";
import { Journal, JournalButton } from "./journal";
import { t as words } from "./messages";
import { Minimap } from "./minimap";
import { Standing, TurnNote } from "./party";
import { Slots } from "./slots";
import { Summary } from "./summary";
import { TouchControls } from "./touch";

interface HudProps {
  hud: HudState;
  presenter: Presenter;
  /** Absent for a spectator. */
  controls?: Controls;
  afterMatch?: ComponentChildren;
}

function Bar({ kind, label, of }: { kind: string; label: string; of: [number, number] }): JSX.Element {
  const [value, full] = of;
  return (
    <div class={`gauge ${kind}`} style={{ "--share": full > 0 ? value / full : 1 }}>
      <span>{label}</span>
      <span>{full > 0 ? `${value} / ${full}` : t("level.top")}</span>
    </div>
  );
}

function Goal({ hud: { floorInfo, view } }: { hud: HudState }): JSX.Element {
  const { foesLeft: count, foesAreBosses } = view;
  const cleared = t(floorInfo.floor < floorInfo.floors ? "goal.stairs" : "goal.done");
  return (
    <div class="goal">
      <b>
        <PlayerAvatar /> {t("floor", { floor: floorInfo.floor, floors: floorInfo.floors })}
      </b>
      <span class="soft">{floorInfo.theme && contentName("option.theme", floorInfo.theme)}</span>
      <span class="urgent">
        {count > 0 ? t(foesAreBosses ? "goal.bosses" : "goal.mobs", { count }) : cleared}
      </span>
      <span class="soft">{t("turn", { turn: view.turn })}</span>
    </div>
  );
}

function promptText({ view: { hero, tags } }: HudState): string {
  const key = `prospect.${Prospect[hero.prospect]}`;
  const action = (hero.prospect > Prospect.Descend ? words : t).named(key);
  const price = tags.find(({ prop }) => prop === hero.prospectProp)?.price;
  return price ? words("prospect.priced", { action, price }) : action;
}

interface SidePanelProps extends HudProps {
  open: boolean;
  hovered: Signal<number | undefined>;
  children: ComponentChildren;
}

/** Ends with a card for the selected or hovered item or mob. */
function SidePanel({ open, hovered, children, ...props }: SidePanelProps): JSX.Element {
  const askedFor = cardFor(props.hud, props.presenter.pointedCell.value, hovered.value, props.controls);
  const card = askedFor ?? (props.controls && promptCard(props.hud));
  const classes = [
    "side",
    open && "open",
    card && "with-card",
    card && !askedFor && "prompting",
    props.controls?.chosen.value !== undefined && "with-choice",
    props.controls?.aiming !== undefined && "aiming",
    askedFor && (props.presenter.pointedCell.value?.y ?? Number.NaN) < props.hud.view.hero.y && "pointing-up",
  ];
  return (
    <aside class={classes.filter(Boolean).join(" ")}>
      {children}
      {card}
    </aside>
  );
}

export function Hud({ hud, presenter, controls, afterMatch }: HudProps): JSX.Element {
  const hovered = useSignal<number | undefined>(undefined);
  const [packOpen, setPackOpen] = useState(false);
  const { view, floorInfo } = hud;
  const { hero, ending } = view;
  const { pictures } = presenter;
  const slots = (kind: ItemKind): JSX.Element => (
    <Slots hud={hud} pictures={pictures} hovered={hovered} controls={controls} kind={kind} />
  );
  const playing = controls && !ending;
  const modern = isModern(floorInfo);
  const isHeldUp =
    hero.state === TurnState.Down ||
    (hero.state === TurnState.Acted &&
      view.friends.some(({ bot, state }) => !bot && state === TurnState.ToAct));
  return (
    <>
      <SidePanel hud={hud} presenter={presenter} controls={controls} open={packOpen} hovered={hovered}>
        <div class="vitals">
          <Bar kind="health" label={t("health")} of={[hero.health, hero.fullHealth]} />
          <Bar kind="mana" label={t("mana")} of={[hero.mana, hero.fullMana]} />
          <Bar
            kind="experience"
            label={t("level", { level: hero.level })}
            of={[hero.experience, hero.nextLevel]}
          />
        </div>
        <Goal hud={hud} />
        <Minimap hud={hud} onPick={(cell) => controls?.order(Verb.Travel, 0, cell)} />
        {/* The styles show the accessories here on a phone, and otherwise on the belt. */}
        <div class="pack">
          {slots(ItemKind.Consumable)}
          {slots(ItemKind.Accessory)}
          {modern && controls && <JournalButton pictures={pictures} controls={controls} />}
        </div>
      </SidePanel>
      {modern && <Standing hud={hud} pictures={pictures} controls={controls} />}
      <div class="log" role="log">
        {presenter.log.value.map(({ id, text, kind }) => (
          <p key={id} class={kind}>
            {text}
          </p>
        ))}
      </div>
      <div class="belt pane">
        {slots(ItemKind.Weapon)}
        {slots(ItemKind.Accessory)}
        {slots(ItemKind.Spell)}
        {modern && slots(ItemKind.Ability)}
        <button
          type="button"
          class="slot bag"
          aria-label={t("pack")}
          aria-pressed={packOpen}
          onClick={() => setPackOpen(!packOpen)}
        >
          <img src={pictures.icon(pictures.named("chest"))} alt="" />
        </button>
      </div>
      {playing && hero.offers.length > 0 && <Talents hud={hud} pictures={pictures} controls={controls} />}
      {playing && (isHeldUp ? <TurnNote hud={hud} /> : <Tutorial view={view} />)}
      {controls?.journalOpen.value && (
        <Journal floorInfo={floorInfo} pictures={pictures} controls={controls} />
      )}
      {playing && hero.prospect !== Prospect.Nothing && (
        <button type="button" class="prompt pane" onClick={() => controls.press("interact")}>
          <kbd>{bindings.label("interact")}</kbd> {promptText(hud)}
        </button>
      )}
      {playing && device.value === "touch" && <TouchControls controls={controls} pictures={pictures} />}
      {afterMatch && view.watching && <p class="lesson pane">{t("watching")}</p>}
      {afterMatch && ending && (
        <Summary hud={hud} ending={ending} pictures={pictures}>
          {afterMatch}
        </Summary>
      )}
    </>
  );
}
