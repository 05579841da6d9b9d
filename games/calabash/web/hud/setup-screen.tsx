// The screen before the fight, on which each player picks a side and a formation.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SeatState } from "#generated/calabash_generated";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { isUiKeyEvent, keyLabel } from "#web/engine/input/keyboard";
import { Button } from "#web/ui/button";
import { IconButton } from "#web/ui/icon";
import { toastError } from "#web/ui/toasts";
import type { Camp, MatchInfo } from "../client";
import { allFormations, type Formation, loadFormations } from "../formations";
import { t } from "../messages";
import { playerName, sideName } from "../roster";
import type { SetupChoices } from "../setup-choices";
import { FormationEditor } from "./editor";
import { HelpButton } from "./help";
import { Portrait } from "./portrait";
import type { HudState } from "./state";

const mascots = ["unit-red", "unit-snake"];

function statusOf(camp: Camp): string {
  const name = playerName(camp);
  if (camp.computer) return t("setup.against", { name });
  return t(camp.state === SeatState.Ready ? "setup.isReady" : "setup.choosing", { name });
}

function useKeys(choices: SetupChoices, matchInfo: MatchInfo): void {
  useEffect(() => {
    const switchSide = (): void => choices.chooseSide(1 - choices.side.value);
    const actions: Record<string, () => void> = {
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
  }, [choices, matchInfo]);
}

function ChoicesForm({ hud, choices }: SetupScreenProps): JSX.Element {
  const { roster, side } = hud;
  const { matchInfo } = roster;
  const [editing, setEditing] = useState<{ from: Formation; replaces: boolean }>();
  useKeys(choices, matchInfo);
  useEffect(() => void loadFormations().catch(toastError), []);

  const ids = allFormations(matchInfo).map(({ id }) => id);
  const formation = choices.formation(matchInfo);
  const rival = hud.camps[1 - side] as Camp;
  const readiness = t(choices.ready.value ? "setup.unready" : "setup.ready");
  const hint = (key: string): JSX.Element | false => device.value !== "touch" && <KeyBadge label={key} />;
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
      <h2>{t("setup.title")}</h2>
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
              aria-pressed={one === side}
              onClick={() => choices.chooseSide(one)}
            >
              <Portrait of={mascot} />
              {sideName(one)}
            </button>
          ))}
        </div>
      </fieldset>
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
        <Button onClick={() => edit(false)}>{t("setup.new")}</Button>
        {formation.own && <Button onClick={() => edit(true)}>{t("setup.edit")}</Button>}
        <HelpButton hud={hud} round={formation.own} />
      </div>
      <div class="rival" role="status">
        {choices.overruleNotice.value && <p class="overruled">{choices.overruleNotice.value}</p>}
        <p>{statusOf(rival)}</p>
        {rival.computer && <p class="soft small aside">{t("setup.invite")}</p>}
      </div>
      <button
        type="button"
        class={choices.ready.value ? "button huge" : "button primary huge"}
        onClick={() => choices.toggleReady()}
      >
        {readiness} {hint(keyLabel("Space"))}
      </button>
      {editing && <FormationEditor roster={roster} side={side} {...editing} onClose={finishEditing} />}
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
