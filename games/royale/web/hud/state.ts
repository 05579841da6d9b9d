import { Task } from "#generated/royale_generated";
import type { Frame, Hud, MatchInfo } from "../client";

export interface HudState {
  matchInfo: MatchInfo;
  hud: Omit<Hud, "mates" | "spotted" | "everybody">;
  mates: Omit<Hud["mates"][number], "at" | "ping">[];
  zone: {
    shrinking: boolean;
    seconds: number;
    outside: boolean;
    closed: boolean;
    safe: boolean;
    degrees: number;
  };
}

const inSteps = (progress: number): number => Math.round(progress * 40) / 40;

/** What the HUD needs of a frame, rounded to what it can show. */
export function toHudState(
  { hud: { mates, spotted: _, everybody: __, ...hud }, zone }: Frame,
  matchInfo: MatchInfo,
): HudState {
  const safe = zone.toSafety === 0;
  return {
    matchInfo,
    hud: {
      ...hud,
      health: Math.ceil(hud.health),
      healthShare: Math.ceil(hud.healthShare * 100) / 100,
      taskProgress: hud.task === Task.None ? 0 : inSteps(hud.taskProgress),
      boost: Math.ceil(hud.boost * 40) / 40,
      wound: inSteps(hud.wound),
      respawnSeconds: Math.ceil(hud.respawnSeconds),
      descent: hud.descent && {
        ...hud.descent,
        landing: { x: 0, y: 0 },
        secondsLeft: Math.ceil(hud.descent.secondsLeft),
      },
      scores: hud.scores && {
        ...hud.scores,
        secondsLeft: Math.ceil(hud.scores.secondsLeft),
        hillSeconds: Math.ceil(hud.scores.hillSeconds),
      },
    },
    mates: mates.map(({ at: _, ping: __, ...mate }) => ({ ...mate, revival: inSteps(mate.revival) })),
    zone: {
      shrinking: zone.shrinking,
      seconds: Math.ceil(zone.secondsLeft),
      outside: zone.outside,
      closed: zone.now.radius <= 0,
      safe,
      degrees: safe ? 0 : 3 * Math.round((zone.bearing * 60) / Math.PI),
    },
  };
}
