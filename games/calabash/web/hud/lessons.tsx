// A chapter of the campaign teaches its hero's skills, and then the dodge, one at a time.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { EventKind } from "#generated/calabash_generated";
import type { Frame } from "../client";
import { type KeyAction, labelOf, skillKeys } from "../keys";
import { t } from "../messages";
import { skillName } from "../roster";
import type { HudState } from "./state";

export class Lessons {
  /** What the player has done in this match. */
  readonly done = signal<KeyAction[]>([]);

  note({ events, camps, side }: Frame): void {
    for (const { kind, by, slot } of events) {
      const action = kind === EventKind.Dodged ? "dodge" : kind === EventKind.Cast && skillKeys[slot];
      if (action && by === camps[side]?.steered && !this.done.peek().includes(action))
        this.done.value = [...this.done.peek(), action];
    }
  }
}

export function Lesson({ hud, lessons }: { hud: HudState; lessons: Lessons }): JSX.Element | null {
  const { roster } = hud;
  const unit = hud.camps[hud.side]?.steered;
  const action = [...skillKeys, "dodge" as const].find((one) => !lessons.done.value.includes(one));
  if (!action || unit === undefined || unit !== roster.scenario?.star) return null;
  const skill = roster.fighter(unit).skills[skillKeys.indexOf(action)];
  const key = labelOf(action);
  const how = key
    ? t(skill ? "lesson.key" : "lesson.dodgeKey", { key })
    : t(skill ? "lesson.touch" : "lesson.dodgeTouch");
  return (
    <p class="first-lesson">
      <span>
        {skill && <b>{`${skillName(skill)}: `}</b>}
        {how}
      </span>
    </p>
  );
}
