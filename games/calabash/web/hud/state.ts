import type { Figure, Frame } from "../client";
import type { Roster } from "../roster";

export interface HudState
  extends Pick<Frame, "side" | "winner" | "camps" | "tiring" | "unitPanel" | "seconds"> {
  roster: Roster;
  units: Pick<Figure, "presence" | "health" | "level">[];
}

const rounded = (share: number): number => Math.ceil(share * 40) / 40;

/** What the HUD needs of a frame, rounded to what it can show. */
export function toHudState(frame: Frame, roster: Roster): HudState {
  const { side, winner, camps, tiring, unitPanel } = frame;
  return {
    roster,
    side,
    winner,
    camps,
    tiring,
    seconds: Math.floor(frame.seconds),
    units: frame.figures.map(({ presence, health, level }) => ({ presence, health, level })),
    unitPanel: unitPanel && {
      ...unitPanel,
      skills: unitPanel.skills.map(({ readiness, secondsLeft, shareLeft }) => ({
        readiness,
        secondsLeft: Math.ceil(secondsLeft),
        shareLeft: rounded(shareLeft),
      })),
    },
  };
}
