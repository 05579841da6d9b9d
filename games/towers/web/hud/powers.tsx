// The column of buttons beside the board: the hero, its ability, the spells, and pings and gifts.

import type { ComponentChildren, JSX } from "preact";
import type { MatchInfo } from "../client";
import { type Action, spellActions } from "../keys";
import { kindName, t as kinds } from "../kinds/messages";
import { Picture, UnitPicture } from "../pictures";
import type { HudState, PlayerState } from "../presenter";
import { isActing } from "../sides";
import { Hotkey } from "./hotkey";
import { t } from "./messages";
import { heroId } from "./tool-panels";

interface PowerButtonProps {
  name: string;
  about?: string;
  look?: string;
  action?: Action;
  /** Whether it is in hand, if it can be. */
  held?: boolean;
  /** Seconds until it is ready, and the share of its whole wait that they are. */
  wait?: number;
  waitShare?: number;
  onClick(): void;
  children: ComponentChildren;
}

function PowerButton(props: PowerButtonProps): JSX.Element {
  const { name, about, look = "", action, held, wait = 0, waitShare = 1, onClick, children } = props;
  return (
    <button
      type="button"
      class={`power ${look}`}
      aria-label={wait > 0 ? t("power.waiting", { name, seconds: wait }) : name}
      title={about ? `${name}. ${about}` : name}
      aria-pressed={held}
      aria-disabled={wait > 0}
      onClick={onClick}
    >
      {children}
      {wait > 0 && (
        <b class="wait" style={{ "--share": waitShare }}>
          {wait}
        </b>
      )}
      <Hotkey action={action} />
    </button>
  );
}

function powerProps({ powers }: MatchInfo, power: number, wait = 0): Omit<PowerButtonProps, "onClick"> {
  const { id = "", cooldownSeconds = 1 } = powers[power] ?? {};
  return {
    name: kinds.named(`power.${id}`),
    about: kinds.named(`power.about.${id}`),
    wait,
    waitShare: wait / cooldownSeconds,
    children: <Picture name={`power-${id}`} />,
  };
}

function Hero({ matchInfo, status, controls }: PlayerState): JSX.Element | null {
  const own = status.players.find(({ seat }) => seat === matchInfo.viewer);
  const kind = matchInfo.heroes[own?.hero ?? -1];
  if (!own || !kind) return null;
  const id = heroId(matchInfo, own.hero);
  const { heroHealth, heroProgress, abilitySeconds } = status.controls;
  return (
    <>
      <PowerButton
        name={t("hero", { name: kindName(id), level: own.heroLevel })}
        look="hero"
        action="hero"
        held={controls.tool.value?.kind === "hero"}
        wait={own.heroBackSeconds}
        onClick={() => controls.take({ kind: "hero" })}
      >
        <UnitPicture id={id} />
        <b class="level" style={{ "--share": heroProgress / 100 }}>
          {own.heroLevel}
        </b>
        <progress aria-label={t("hero.health")} value={heroHealth} max={100} />
      </PowerButton>
      <PowerButton
        {...powerProps(matchInfo, kind.ability, Math.max(abilitySeconds, own.heroBackSeconds))}
        action="ability"
        onClick={() => controls.useAbility()}
      />
    </>
  );
}

function Buttons(hud: PlayerState): JSX.Element {
  const { matchInfo, status, controls } = hud;
  const tool = controls.tool.value;
  return (
    <>
      <Hero {...hud} />
      {matchInfo.spells.map((power, choice) => (
        <PowerButton
          key={power}
          {...powerProps(matchInfo, power, status.controls.spellSeconds[choice])}
          action={spellActions[choice]}
          held={tool?.kind === "spell" && tool.choice === choice}
          onClick={() => controls.take({ kind: "spell", choice })}
        />
      ))}
      {status.players.length > 1 &&
        (["ping", "gift"] as const).map((kind) => (
          <PowerButton
            key={kind}
            name={t(`key.${kind}`)}
            look="social"
            action={kind}
            held={tool?.kind === kind}
            onClick={() => controls.take({ kind })}
          >
            <Picture name={`icon-${kind}`} />
          </PowerButton>
        ))}
    </>
  );
}

/** It keeps its place while a rival's board is shown, so that the board keeps its size. */
export function Powers(hud: HudState): JSX.Element | null {
  const { matchInfo, status, controls } = hud;
  if (matchInfo.heroes.length + matchInfo.spells.length === 0 && status.players.length < 2) return null;
  return <div class="powers">{controls && isActing(hud) && <Buttons {...hud} controls={controls} />}</div>;
}
