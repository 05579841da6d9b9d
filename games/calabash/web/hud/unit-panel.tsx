import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Readiness } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { TouchStick } from "#web/engine/input/touch-stick";
import type { Skill } from "../client";
import type { Controls } from "../controls";
import { type KeyAction, labelOf, skillKeys } from "../keys";
import { t } from "../messages";
import { type Roster, skillName } from "../roster";
import { Meter, Portrait } from "./portrait";
import { pressed } from "./pressed";
import type { HudState, SkillState } from "./state";

/** In px from where the finger came down: within the first a skill aims itself, and the second is its full range. */
const [leastDrag, fullDrag] = [14, 80];

function Dial({
  picture,
  state,
  action,
}: {
  picture: string;
  state: SkillState;
  action: KeyAction;
}): JSX.Element {
  const key = labelOf(action);
  return (
    <span class="dial" style={{ "--share": state.shareLeft }}>
      <Portrait of={picture} />
      <b>{state.readiness === Readiness.Cooling && state.secondsLeft}</b>
      {key && <KeyBadge label={key} />}
    </span>
  );
}

interface SkillProps {
  skill: Skill;
  state: SkillState;
  slot: number;
  roster: Roster;
  controls: Controls;
}

/** Dragging from it aims the skill, and letting go casts it. */
function SkillButton({ skill, state, slot, roster, controls }: SkillProps): JSX.Element {
  const { readiness } = state;
  const origin = useRef<Vector>();
  const level = roster.matchInfo.secondSkillLevel;
  const blocker =
    (readiness === Readiness.Locked && t("hud.locked", { level })) ||
    (readiness === Readiness.OutOfReach && t("hud.outOfReach"));
  const press = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    origin.current = { x: event.clientX, y: event.clientY };
    controls.holdSkill(slot, "touch");
  };
  const drag = ({ clientX, clientY }: PointerEvent): void => {
    if (!origin.current) return;
    const [x, y] = [clientX - origin.current.x, clientY - origin.current.y];
    const length = Math.hypot(x, y);
    const scale = length < leastDrag ? 0 : 1 / Math.max(fullDrag, length);
    controls.dragSkill({ x: x * scale, y: y * scale });
  };
  const end = (casts: boolean): void => {
    if (origin.current && casts) controls.releaseSkill();
    controls.cancelSkill();
    origin.current = undefined;
  };
  const castByKeyboard = (): void => {
    controls.holdSkill(slot, "touch");
    controls.releaseSkill();
  };
  return (
    <button
      type="button"
      class="skill"
      aria-disabled={readiness !== Readiness.Ready}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={() => end(true)}
      onPointerCancel={() => end(false)}
      onClick={(event) => event.detail === 0 && castByKeyboard()}
    >
      <Dial picture={`skill-${skill.id}`} state={state} action={skillKeys[slot] as KeyAction} />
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
            slot={slot}
            roster={roster}
            controls={controls}
          />
        ))}
        {unitPanel.dodge.readiness !== Readiness.Locked && (
          <button
            type="button"
            class="skill dodge"
            aria-disabled={unitPanel.dodge.readiness !== Readiness.Ready}
            {...pressed(() => controls.dodge())}
          >
            <Dial picture="dodge" state={unitPanel.dodge} action="dodge" />
            <strong>{t("key.dodge")}</strong>
          </button>
        )}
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
