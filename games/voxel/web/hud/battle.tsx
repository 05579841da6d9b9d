// Build Battle: starting one, and what it asks of the player at each phase.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Action, BattlePhase, BattleVerb } from "#generated/voxel_generated";
import { device } from "#web/engine/input/device";
import { KeyList } from "#web/engine/input/help";
import { formatFixed } from "#web/text/catalogue";
import { Button } from "#web/ui/button";
import { Confirm } from "#web/ui/confirm";
import { IconButton } from "#web/ui/icon";
import { SegmentedControl } from "#web/ui/segmented-control";
import type { Controls } from "../controls";
import { t } from "../messages";
import { keys } from "../preferences";
import type { Battle } from "../reports";
import { type HudProps, Panel } from "./panel";

interface BattleProps {
  controls: Controls;
  battle: Battle;
}

/** One that a player or a pack has typed stays as it is. */
function themeName({ theme }: Battle): string {
  const key = `theme.${theme}`;
  return t.named(key) === key ? theme : t.named(key);
}

function Headline({ battle }: Pick<BattleProps, "battle">): JSX.Element {
  const { phase, secondsLeft, shown, count } = battle;
  const clock = `${Math.floor(secondsLeft / 60)}:${`${secondsLeft % 60}`.padStart(2, "0")}`;
  return (
    <p class="battle-line">
      <span class="small">{t.named(`battle.${BattlePhase[phase]}`, { number: shown + 1, count })}</span>
      <bdi>{themeName(battle)}</bdi>
      {phase !== BattlePhase.Results && <span role="timer">{clock}</span>}
    </p>
  );
}

function Stars({ controls, battle }: BattleProps): JSX.Element | null {
  if (battle.phase !== BattlePhase.Tour || !battle.joined) return null;
  if (battle.isOwn) return <p class="small">{t("battle.own")}</p>;
  return (
    <div class="stars">
      {[1, 2, 3, 4, 5].map((count) => (
        <IconButton
          key={count}
          icon={count <= battle.stars ? "starred" : "star"}
          label={t("battle.stars", { count })}
          onClick={() => controls.actAndClose(Action.Battle, BattleVerb.Vote, count)}
        />
      ))}
    </div>
  );
}

function Choices({ controls, battle }: BattleProps): JSX.Element | null {
  const { phase, joined, builds, finished } = battle;
  const choice = (verb: BattleVerb, label: string, number = 0): JSX.Element => (
    <Button onClick={() => controls.actAndClose(Action.Battle, verb, number)}>{label}</Button>
  );
  if (!joined) return phase === BattlePhase.Results ? null : choice(BattleVerb.Join, t("battle.join"));
  if (phase === BattlePhase.Gathering) return choice(BattleVerb.Leave, t("battle.sitOut"));
  if (phase === BattlePhase.Results) return choice(BattleVerb.Leave, t("battle.back"));
  if (phase !== BattlePhase.Building || !builds) return null;
  return choice(BattleVerb.Finish, t(finished ? "battle.resume" : "battle.finish"), Number(!finished));
}

function Results({ controls, battle }: BattleProps): JSX.Element {
  const keep = (number: number, name: string): void =>
    controls.act(Action.Battle, BattleVerb.Keep, number, 0, `${themeName(battle)} · ${name}`);
  return (
    <ol class="entries">
      {[...battle.results]
        .sort((one, other) => one.place - other.place)
        .map(({ number, name, score, place }) => (
          <li key={number} class="entry">
            <strong>{place}</strong>
            <span class="entry-text">
              <bdi class="clipped">{name}</bdi>
              <span class="soft small">{t("battle.score", { stars: formatFixed(score / 100, 1) })}</span>
            </span>
            <Button onClick={() => controls.actAndClose(Action.Battle, BattleVerb.Visit, number)}>
              {t("friends.join")}
            </Button>
            <Button onClick={() => keep(number, name)}>{t("clips.keep")}</Button>
          </li>
        ))}
    </ol>
  );
}

function Start({ presenter: { controls }, hud }: HudProps): JSX.Element {
  const [minutes, setMinutes] = useState(5);
  const [theme, setTheme] = useState("");
  const start = (event: Event): void => {
    event.preventDefault();
    controls.actAndClose(Action.Battle, BattleVerb.Start, minutes, 0, theme.trim());
  };
  return (
    <form class="stack" onSubmit={start}>
      <p class="soft small">{t(hud.people.length < 2 ? "refusal.TooFewBuilders" : "battle.text")}</p>
      <label class="field">
        <span>{t("battle.theme")}</span>
        <input
          value={theme}
          maxLength={40}
          placeholder={t("battle.surprise")}
          onInput={(event) => setTheme(event.currentTarget.value)}
        />
      </label>
      <SegmentedControl
        label={t("battle.minutes")}
        choices={[2, 5, 10, 20]}
        chosen={minutes}
        nameOf={String}
        onChoose={setMinutes}
      />
      <button type="submit" class="button primary" disabled={hud.people.length < 2}>
        {t("battle.start")}
      </button>
    </form>
  );
}

export function BattlePanel(props: HudProps): JSX.Element {
  const { controls, reports } = props.presenter;
  const battle = reports.battle.value;
  const [asking, setAsking] = useState<"stop" | "again">();
  const [startsAnew, setStartsAnew] = useState(false);
  const isOver = battle?.phase === BattlePhase.Results;
  if (!battle || (isOver && startsAnew))
    return (
      <Panel controls={controls} name="battle">
        <Start {...props} />
      </Panel>
    );
  return (
    <Panel controls={controls} name="battle">
      <Headline battle={battle} />
      <Stars controls={controls} battle={battle} />
      <Results controls={controls} battle={battle} />
      <div class="tool-row">
        <Choices controls={controls} battle={battle} />
        {isOver && <Button onClick={() => setAsking("again")}>{t("battle.again")}</Button>}
        {!isOver && battle.mayStop && <Button onClick={() => setAsking("stop")}>{t("battle.stop")}</Button>}
      </div>
      {isOver && <p class="soft small">{t("battle.keepText")}</p>}
      {asking && (
        <Confirm
          title={t(`battle.${asking}`)}
          text={t("battle.lost")}
          action={t(`battle.${asking}`)}
          onConfirm={() =>
            asking === "again" ? setStartsAnew(true) : controls.actAndClose(Action.Battle, BattleVerb.Stop)
          }
          onClose={() => setAsking(undefined)}
        />
      )}
    </Panel>
  );
}

/** Over the world, while there is a battle. */
export function BattleNote({ presenter: { controls, reports }, world }: HudProps): JSX.Element | null {
  const battle = reports.battle.value;
  const isOver = battle?.phase === BattlePhase.Results;
  useEffect(() => {
    if (isOver && battle.joined) controls.showPanel("battle");
  }, [isOver]);
  const { watching } = world.scenery;
  if (!battle || controls.panel.value === "battle" || (isOver && !battle.joined && !watching)) return null;
  const votes = battle.phase === BattlePhase.Tour && battle.joined && !battle.isOwn;
  const winners = battle.results.filter(({ place }) => place === 1).map(({ name }) => name);
  return (
    <section class="note battle-note">
      <Headline battle={battle} />
      {isOver && <p>{t("battle.winner", { name: winners.join(", ") })}</p>}
      <Stars controls={controls} battle={battle} />
      {watching ? null : device.value === "touch" ? (
        <Choices controls={controls} battle={battle} />
      ) : (
        <KeyList rows={[votes ? ["1–5", t("battle.vote")] : [keys.label("battle"), t("battle.choices")]]} />
      )}
    </section>
  );
}
