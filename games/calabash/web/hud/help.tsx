import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Element, Goal } from "#generated/calabash_generated";
import { clock } from "#web/base/clock";
import { device } from "#web/engine/input/device";
import { KeyEditor } from "#web/engine/input/key-editor";
import { formatNumber } from "#web/text/catalogue";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { IconButton } from "#web/ui/icon";
import { type KeyAction, keys, skillKeys, unitKeys } from "../keys";
import { t } from "../messages";
import { type Roster, sideName, skillName } from "../roster";
import { Portrait } from "./portrait";
import type { HudState } from "./state";

export function ControlsHelp(): JSX.Element {
  const describe = (action: KeyAction): string =>
    unitKeys.includes(action)
      ? t("key.unit", { number: unitKeys.indexOf(action) + 1 })
      : t.named(`key.${action}`);
  if (device.value === "touch") return <p class="soft">{`${t("help.touch")} ${t("help.touchAim")}`}</p>;
  return (
    <>
      <p class="soft">{`${t("help.pointer")} ${t("help.pointerAim")}`}</p>
      <p class="soft">{t("help.gamepad")}</p>
      <KeyEditor bindings={keys} describe={describe} />
    </>
  );
}

const elementName = (element: Element): string => t.named(`element.${Element[element]}`);

function FighterCard({ roster, unit }: { roster: Roster; unit: number }): JSX.Element {
  const { health, attack, defence, range, skills } = roster.fighter(unit);
  return (
    <li>
      <Portrait of={roster.picture(unit)} />
      <div>
        <h4>{roster.name(unit)}</h4>
        <p class="soft">{t("help.stats", { health, attack, defence, range: formatNumber(range) })}</p>
        {skills.map((skill, slot) => (
          <p key={skillKeys[slot]}>
            <Portrait of={`skill-${skill.id}`} /> <strong>{skillName(skill)}</strong>{" "}
            <kbd>{keys.label(skillKeys[slot] as KeyAction)}</kbd> {roster.describe(skill)}{" "}
            {skill.element !== Element.None && <span class="chip">{elementName(skill.element)}</span>}{" "}
            <span class="soft">{t("help.cooldown", { seconds: roster.seconds(skill.cooldownTicks) })}</span>
          </p>
        ))}
      </div>
    </li>
  );
}

function HelpPage({ roster, side: own }: HudState): JSX.Element {
  const { levels, secondSkillLevel, fatigueTicks } = roster.matchInfo;
  return (
    <div class="calabash-help stack">
      {/* The dialog focuses this, where it would otherwise scroll down to its first button. */}
      <h3 tabIndex={-1}>{t("help.rules")}</h3>
      <ul class="rules">
        <li>{roster.goal === Goal.Rout ? t("help.goal") : t.named(`help.${roster.goalId}`)}</li>
        <li>{t("help.steering")}</li>
        <li>{t("help.dodging")}</li>
        <li>{t("help.damage")}</li>
        {levels.length > 0 && <li>{t("help.levels", { level: secondSkillLevel })}</li>}
        {roster.scenario &&
          (["closeQuarters", "terrain", "orders"] as const).map((rule) => (
            <li key={rule}>{t(`help.${rule}`)}</li>
          ))}
        <li>
          {t(roster.goal === Goal.Rout ? "help.fatigue" : "help.timeLimit", {
            time: clock(roster.seconds(fatigueTicks)),
          })}
        </li>
      </ul>
      {roster.scenario && (
        <>
          <h3>{t("help.combos")}</h3>
          <ul class="rules">
            {roster.scenario.combos.map(({ id, status, element }) => (
              <li key={id}>
                <strong>{t.named(`combo.${id}`)}</strong>: {t.named(`status.${status}`)} +{" "}
                {elementName(element)}
              </li>
            ))}
          </ul>
        </>
      )}
      {own >= 0 && (
        <>
          <h3>{t("help.controls")}</h3>
          <ControlsHelp />
        </>
      )}
      {[0, 1].map((side) => (
        <section key={side} class="stack">
          <h3>{sideName(side)}</h3>
          <ul class="fighters">
            {roster.squad(side).map((unit) => (
              <FighterCard key={unit} roster={roster} unit={unit} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function HelpButton({ hud, round }: { hud: HudState; round?: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      {round ? (
        <IconButton icon="help" label={t("help.open")} onClick={() => setOpen(true)} />
      ) : (
        <Button icon="help" onClick={() => setOpen(true)}>
          {t("help.open")}
        </Button>
      )}
      {open && (
        <Dialog title={t("help.title")} wide onClose={() => setOpen(false)}>
          <HelpPage {...hud} />
        </Dialog>
      )}
    </>
  );
}
