// The screen before the fight, on which each player picks a side, a hero and a formation.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SeatState } from "#generated/calabash_generated";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { isUiKeyEvent, keyLabel } from "#web/engine/input/keyboard";
import { Button } from "#web/ui/button";
import { IconButton } from "#web/ui/icon";
import { toastError } from "#web/ui/toasts";
import type { Camp } from "../client";
import { allFormations, type Formation, loadFormations } from "../formations";
import { keys } from "../keys";
import { t } from "../messages";
import { playerName, sideName } from "../roster";
import type { SetupChoices } from "../setup-choices";
import { FormationEditor } from "./editor";
import { HelpButton } from "./help";
import { freeHeroes, HeroPicker } from "./hero-picker";
import { Portrait } from "./portrait";
import type { HudState } from "./state";

const mascots = ["unit-red", "unit-snake"];

function statusOf(camp: Camp): string {
  const name = playerName(camp);
  if (camp.computer) return t("setup.against", { name });
  return t(camp.state === SeatState.Ready ? "setup.isReady" : "setup.choosing", { name });
}

function useKeys(choices: SetupChoices, hud: HudState): void {
  useEffect(() => {
    const { matchInfo, chapter } = hud.roster;
    const switchSide = (): void => choices.chooseSide(chapter > 0 ? 0 : 1 - choices.side.value);
    const cycleHero = (by: number): void =>
      choices.cycleHero(hud.roster.scenario ? freeHeroes(hud) : [], hud.camps[hud.side]?.steered ?? -1, by);
    const actions: Record<string, () => void> = {
      [keys.code("previous")]: () => cycleHero(-1),
      [keys.code("next")]: () => cycleHero(1),
      ArrowLeft: () => choices.cycle(matchInfo, -1),
      ArrowRight: () => choices.cycle(matchInfo, 1),
      ArrowUp: switchSide,
      ArrowDown: switchSide,
      Space: () => choices.toggleReady(),
    };
    const onKey = (event: KeyboardEvent): void => {
      if (!event.repeat && !isUiKeyEvent(event)) actions[event.code]?.();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [choices, hud]);
}

const hint = (key: string): JSX.Element | false => device.value === "keyboard" && <KeyBadge label={key} />;

function SideChoice({ hud, choices }: SetupScreenProps): JSX.Element {
  const count = (side: number): number => hud.people.filter((person) => person.side === side).length;
  return (
    <fieldset class="field">
      <legend>
        {t("setup.side")} {hint("↑ ↓")}
      </legend>
      <div class="sides">
        {mascots.map((mascot, one) => (
          <button
            key={mascot}
            type="button"
            class={`side-${one}`}
            aria-label={sideName(one)}
            aria-pressed={one === hud.side}
            onClick={() => choices.chooseSide(one)}
          >
            <Portrait of={mascot} />
            {sideName(one)}
            {!hud.roster.isDuel && hud.people.length > 1 && <b class="count">{count(one)}</b>}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function FormationChoice({ hud, choices }: SetupScreenProps): JSX.Element {
  const { roster, side } = hud;
  const { matchInfo } = roster;
  const [editing, setEditing] = useState<{ from: Formation; replaces: boolean }>();
  useEffect(() => void loadFormations().catch(toastError), []);

  const ids = allFormations(matchInfo).map(({ id }) => id);
  const formation = choices.formation(matchInfo);
  const edit = (replaces: boolean): void => {
    // The fight would begin under a player who is ready, and take the editor away.
    choices.ready.value = false;
    setEditing({ from: formation, replaces });
  };
  const finishEditing = (saved?: string): void => {
    if (saved !== undefined) choices.formationId.value = saved;
    setEditing(undefined);
  };
  return (
    <>
      <fieldset class="field">
        <legend>
          {t("setup.formation")} {hint("← →")}
        </legend>
        <div class="cycler">
          <IconButton icon="back" label={t("setup.previous")} onClick={() => choices.cycle(matchInfo, -1)} />
          <output>
            <strong class="clipped">{formation.own ? <bdi>{formation.name}</bdi> : formation.name}</strong>
            <small class="soft">
              {t("setup.count", { place: ids.indexOf(formation.id) + 1, count: ids.length })}
            </small>
          </output>
          <IconButton icon="back" label={t("setup.next")} onClick={() => choices.cycle(matchInfo, 1)} />
        </div>
      </fieldset>
      <div class="row">
        {roster.chapter === 0 && <Button onClick={() => edit(false)}>{t("setup.new")}</Button>}
        {roster.chapter === 0 && formation.own && (
          <Button onClick={() => edit(true)}>{t("setup.edit")}</Button>
        )}
        <HelpButton hud={hud} round={formation.own} />
      </div>
      {editing && <FormationEditor roster={roster} side={side} {...editing} onClose={finishEditing} />}
    </>
  );
}

function Waiting({ hud }: { hud: HudState }): JSX.Element {
  const rival = hud.camps[1 - hud.side] as Camp;
  const others = hud.people.filter(({ isMe }) => !isMe);
  const choosing = others.filter(({ isReady }) => !isReady).map(({ name }) => name);
  if (hud.startsIn > 0) return <p>{t("setup.startsIn", { seconds: hud.startsIn })}</p>;
  if (choosing.length > 1) return <p>{t("setup.manyChoosing", { count: choosing.length })}</p>;
  if (choosing.length === 1) return <p>{t("setup.choosing", { name: choosing[0] ?? "" })}</p>;
  return (
    <>
      <p>{others.length > 1 ? t("setup.allReady") : statusOf(rival)}</p>
      {others.length === 0 && <p class="soft small aside">{t("setup.invite")}</p>}
    </>
  );
}

function ChoicesForm(props: SetupScreenProps): JSX.Element {
  const { hud, choices } = props;
  const { chapter, scenario } = hud.roster;
  useKeys(choices, hud);
  const captain = hud.people.find(({ side, isCaptain }) => isCaptain && side === hud.side);
  return (
    <>
      <div class="picks">
        {chapter > 0 ? (
          <div class="story">
            <h2>{`${chapter}. ${t.named(`chapter.${chapter}`)}`}</h2>
            <p>{t.named(`chapter.${chapter}.story`)}</p>
          </div>
        ) : (
          <>
            <h2>{t("setup.title")}</h2>
            <SideChoice {...props} />
          </>
        )}
        {scenario && <HeroPicker {...props} />}
        {captain?.isMe === false ? (
          <div class="row">
            <p class="soft small">{t("setup.captain", { name: captain.name })}</p>
            <HelpButton hud={hud} round />
          </div>
        ) : (
          <FormationChoice {...props} />
        )}
      </div>
      <div class="rival" role="status">
        {choices.overruleNotice.value && <p class="overruled">{choices.overruleNotice.value}</p>}
        <Waiting hud={hud} />
      </div>
      <button
        type="button"
        class={choices.ready.value ? "button huge" : "button primary huge"}
        onClick={() => choices.toggleReady()}
      >
        {t(choices.ready.value ? "setup.unready" : "setup.ready")} {hint(keyLabel("Space"))}
      </button>
    </>
  );
}

interface SetupScreenProps {
  hud: HudState;
  choices: SetupChoices;
}

export function SetupScreen({ hud, choices }: SetupScreenProps): JSX.Element {
  if (hud.side >= 0) {
    return (
      <section class="setup panel">
        <ChoicesForm hud={hud} choices={choices} />
      </section>
    );
  }
  return (
    <section class="setup panel">
      <h2>{t("setup.watching")}</h2>
      {hud.camps.map((camp, side) => (
        <p key={sideName(side)} class="contender">
          <Portrait of={mascots[side] ?? ""} /> {statusOf(camp)}
        </p>
      ))}
      <p class="soft">{t("setup.secret")}</p>
      <HelpButton hud={hud} />
    </section>
  );
}
