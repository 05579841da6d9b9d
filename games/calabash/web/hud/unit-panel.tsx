import type { JSX } from "preact";
import { Readiness } from "#generated/calabash_generated";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { TouchStick } from "#web/engine/input/touch-stick";
import type { Frame, Skill } from "../client";
import { type Controls, type KeyAction, keys, skillKeys } from "../controls";
import { t } from "../messages";
import { type Roster, skillName } from "../roster";
import { Meter, Portrait } from "./portrait";
import type { HudState } from "./state";

/**
 * Acts on pointerdown, since a second finger fires no click while the first is on the stick, and on a click by
 * keyboard.
 */
function pressed(act: () => void): JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  return { onPointerDown: act, onClick: (event) => event.detail === 0 && act() };
}

interface SkillProps {
  skill: Skill;
  state: NonNullable<Frame["unitPanel"]>["skills"][number];
  action: KeyAction;
  roster: Roster;
  onCast(): void;
}

function SkillButton({ skill, state, action, roster, onCast }: SkillProps): JSX.Element {
  const { readiness, secondsLeft, shareLeft } = state;
  const level = roster.matchInfo.secondSkillLevel;
  const blocker =
    (readiness === Readiness.Locked && t("hud.locked", { level })) ||
    (readiness === Readiness.OutOfReach && t("hud.outOfReach"));
  return (
    <button type="button" class="skill" aria-disabled={readiness !== Readiness.Ready} {...pressed(onCast)}>
      <span class="dial" style={{ "--share": shareLeft }}>
        <Portrait of={`skill-${skill.id}`} />
        <b>{readiness === Readiness.Cooling && secondsLeft}</b>
        {device.value !== "touch" && <KeyBadge label={keys.label(action)} />}
      </span>
      <strong>{skillName(skill)}</strong>
      {blocker && <em>{blocker}</em>}
      {readiness !== Readiness.Locked && <small>{roster.describe(skill)}</small>}
    </button>
  );
}

/** The controlled unit and its skills. On a touch screen these are the controls. */
export function UnitPanel({ hud, controls }: { hud: HudState; controls: Controls }): JSX.Element | null {
  const { unitPanel, roster } = hud;
  const unit = hud.camps[hud.side]?.steered ?? -1;
  if (!unitPanel || hud.winner >= 0) return null;
  const { skills } = roster.fighter(unit);
  const steer = (tilt: Controls["tilt"]): void => {
    controls.tilt = tilt;
  };
  return (
    <>
      {device.value === "touch" && <TouchStick side="left" label={t("hud.move")} onTilt={steer} />}
      <section class="unit-panel" aria-label={roster.name(unit)}>
        <header>
          <Portrait of={roster.picture(unit)} />
          <h3>{roster.name(unit)}</h3>
          {skills.length > 0 && (
            <>
              <span>{t("hud.level", { level: hud.units[unit]?.level ?? 1 })}</span>
              <Meter share={unitPanel.experience} />
            </>
          )}
        </header>
        {unitPanel.skills.map((state, slot) => (
          <SkillButton
            key={skillKeys[slot]}
            skill={skills[slot] as Skill}
            state={state}
            action={skillKeys[slot] as KeyAction}
            roster={roster}
            onCast={() => controls.client.cast(slot)}
          />
        ))}
        {device.value === "touch" && (
          <button type="button" class="skill shoot" {...pressed(() => controls.client.aimAtNearest())}>
            <span class="dial">
              <Portrait of="skill-snipe" />
            </span>
            <strong>{t("hud.shoot")}</strong>
          </button>
        )}
      </section>
    </>
  );
}
