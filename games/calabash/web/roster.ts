import { SeatState } from "#generated/calabash_generated";
import type { Status } from "#generated/parlor/calabash/fb/status";
import type { Camp, Event, Fighter, Figure, Frame, MatchInfo, Skill } from "./client";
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
    return [...this.matchInfo.fighters.keys()].filter((unit) => this.sideOf(unit) === side);
  }

  skillOf({ by, slot }: Event): Skill | undefined {
    return this.fighter(by).skills[slot];
  }

  seconds(ticks: number): number {
    return Math.round((ticks / this.matchInfo.ticksPerSecond) * 10) / 10;
  }

  describe(skill: Skill): string {
    const { attack, heal, power } = skill;
    return t.named(`skill.${skill.id}.does`, { attack, heal, power, seconds: this.seconds(skill.ticks) });
  }
}
