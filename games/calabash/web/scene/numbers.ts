// The damage or healing over each unit's head. What comes in quick succession adds up to one number.

import { EventKind } from "#generated/calabash_generated";
import type { Frame } from "../client";
import type { Actor } from "./actor";
import { gold, red } from "./art";
import { cell } from "./camera";
import { type Painter, shifted } from "./painter";
import type { SkillArea } from "./skill-area";

interface Total {
  change: number;
  /** Seconds since it last grew. */
  age: number;
  /** Whether the player dealt some of it. */
  isOwn: boolean;
}

const lifeSeconds = 0.8;

export class Numbers {
  private readonly totals = new Map<number, Total>();

  clear(): void {
    this.totals.clear();
  }

  update(frame: Frame, seconds: number): void {
    for (const [unit, total] of this.totals) {
      total.age += seconds;
      if (total.age > lifeSeconds) this.totals.delete(unit);
    }
    const steered = frame.camps[frame.side]?.steered;
    for (const { kind, unit, by, amount } of frame.events) {
      if (![EventKind.Hit, EventKind.Drained, EventKind.Healed].includes(kind)) continue;
      const { change = 0, isOwn = false } = this.totals.get(unit) ?? {};
      this.totals.set(unit, {
        change: change + (kind === EventKind.Healed ? amount : -amount),
        age: 0,
        isOwn: isOwn || by === steered,
      });
    }
  }

  /** None is drawn over a warning. */
  draw(painter: Painter, actors: Actor[], steered: number, warnings: SkillArea[]): void {
    for (const [unit, { change, age, isOwn }] of this.totals) {
      const actor = actors[unit];
      if (!actor?.standing || change === 0) continue;
      const at = shifted(actor.headTop, 0.55 * cell, 14 - 12 * age);
      if (warnings.some((area) => area.isNear(at, 0.4 * cell))) continue;
      const size = (unit === steered || isOwn ? 20 : 12) * (1 + Math.max(0, 0.25 - 2 * age));
      const hurt = unit === steered ? red : isOwn ? gold : "#fff";
      painter.drawText(
        change > 0 ? `+${change}` : `${-change}`,
        at,
        Math.round(size),
        change > 0 ? "#8dff8a" : hurt,
      );
    }
  }
}
