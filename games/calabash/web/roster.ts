import { Goal, SeatState } from "#generated/calabash_generated";
import type { Status } from "#generated/parlor/calabash/fb/status";
import type { Camp, Event, Fighter, Figure, Frame, MatchInfo, Scenario, Skill } from "./client";
import { t } from "./messages";

export const sideIds = ["calabash", "monsters"] as const;

export const sideName = (side: number): string => t.named(`winner.${sideIds[side]}`);
export const skillName = (skill: Skill): string => t.named(`skill.${skill.id}`);
export const has = (figure: Figure, status: Status): boolean => (figure.statuses & status) !== 0;
export const hasBegun = (frame: Pick<Frame, "camps">): boolean =>
  frame.camps.every(({ state }) => state >= SeatState.Fighting);

export function playerName({ name, computer }: Camp): string {
  if (computer === "") return name;
  return name
    ? t("standIn", { name })
    : t("computer", { strength: t.named(`option.difficulty.${computer}`) });
}

/** Looks units up in the match info. Frames refer to them only by index. */
export class Roster {
  constructor(readonly matchInfo: MatchInfo) {}

  /** Classic has none. */
  get scenario(): Scenario | null {
    return this.matchInfo.scenario;
  }

  get goal(): Goal {
    return this.scenario?.goal ?? Goal.Rout;
  }

  /** The key of the goal's messages. */
  get goalId(): string {
    return (Goal[this.goal] ?? "").toLowerCase();
  }

  get isDuel(): boolean {
    return this.scenario?.isDuel ?? true;
  }

  /** From 1, or zero outside the campaign. */
  get chapter(): number {
    return this.scenario?.chapter ?? 0;
  }

  fighter(unit: number): Fighter {
    return this.matchInfo.fighters[unit] as Fighter;
  }

  name(unit: number): string {
    return t.named(`unit.${this.fighter(unit).id}`);
  }

  picture(unit: number): string {
    return `unit-${this.fighter(unit).id}`;
  }

  sideOf(unit: number): number {
    return Math.floor((unit * sideIds.length) / this.matchInfo.fighters.length);
  }

  squad(side: number): number[] {
    return [...this.matchInfo.fighters.keys()].filter(
      (unit) => this.sideOf(unit) === side && !this.fighter(unit).absent,
    );
  }

  skillOf({ by, slot }: Event): Skill | undefined {
    return this.fighter(by).skills[slot];
  }

  comboName(number: number): string {
    return t.named(`combo.${this.scenario?.combos[number]?.id}`);
  }

  seconds(ticks: number): number {
    return Math.round((ticks / this.matchInfo.ticksPerSecond) * 10) / 10;
  }

  describe(skill: Skill): string {
    const { attack, heal, power } = skill;
    return t.named(`skill.${skill.id}.does`, { attack, heal, power, seconds: this.seconds(skill.ticks) });
  }
}
