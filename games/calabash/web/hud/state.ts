import type { Figure, Frame } from "../client";
import type { Roster } from "../roster";

export type SkillState = NonNullable<Frame["unitPanel"]>["dodge"];

export interface HudState
  extends Pick<
    Frame,
    | "side"
    | "winner"
    | "camps"
    | "tiring"
    | "unitPanel"
    | "seconds"
    | "people"
    | "roundWinner"
    | "startsIn"
    | "order"
  > {
  roster: Roster;
  units: Pick<Figure, "presence" | "health" | "level" | "returnsIn">[];
  objective: Pick<Frame["objective"], "holder" | "lock">;
}

const rounded = (share: number): number => Math.ceil(share * 40) / 40;

const roundedState = ({ readiness, secondsLeft, shareLeft }: SkillState): SkillState => ({
  readiness,
  secondsLeft: Math.ceil(secondsLeft),
  shareLeft: rounded(shareLeft),
});

/** What the HUD needs of a frame, rounded to what it can show. */
export function toHudState(frame: Frame, roster: Roster): HudState {
  const { side, winner, camps, tiring, unitPanel, people, roundWinner, startsIn, order, objective } = frame;
  return {
    roster,
    side,
    winner,
    camps: camps.map((camp) => ({ ...camp, progress: rounded(camp.progress) })),
    tiring,
    people,
    roundWinner,
    startsIn,
    order,
    objective: { holder: objective.holder, lock: rounded(objective.lock) },
    seconds: Math.floor(frame.seconds),
    units: frame.figures.map(({ presence, health, level, returnsIn }) => ({
      presence,
      health,
      level,
      returnsIn,
    })),
    unitPanel: unitPanel && {
      ...unitPanel,
      skills: unitPanel.skills.map(roundedState),
      dodge: roundedState(unitPanel.dodge),
    },
  };
}
