// Has the bot play the editor's map, a little between each two frames, and sorts its leaks by road.

import { useEffect, useState } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { toastError } from "#web/ui/toasts";
import type { Board, Client, Trial } from "../../client";

const stepsInSlice = 200;

export const isOver = ({ result, unknownEnemy }: Trial): boolean =>
  result !== Result.Open || unknownEnemy !== "";

interface TrialControls {
  /** Of the board as it is now. */
  trial?: Trial;
  start(): void;
  stop(): void;
}

export function useTrial(client: Client, rules: number[], board: Board): TrialControls {
  const [running, setRunning] = useState<{ text: string }>();
  const [latest, setLatest] = useState<{ text: string; trial?: Trial }>();
  const { text } = board;

  useEffect(() => {
    if (running?.text !== text) return setRunning(undefined);
    let timer: ReturnType<typeof setTimeout>;
    const run = (steps: number): void => {
      try {
        if (steps === 0) client.beginTrial(rules, board);
        const trial = client.runTrial(steps);
        setLatest({ text, trial });
        if (trial && !isOver(trial)) timer = setTimeout(() => run(stepsInSlice));
        else setRunning(undefined);
      } catch (error) {
        toastError(error);
        setRunning(undefined);
      }
    };
    run(0);
    return () => clearTimeout(timer);
  }, [running, text]);

  const trial = latest?.text === text ? latest.trial : undefined;
  return {
    trial: trial && (running || isOver(trial)) ? trial : undefined,
    start: () => setRunning({ text }),
    stop: () => setRunning(undefined),
  };
}

/** All that reached the castle along one route, or through the air from its entrance. */
export interface LeakingRoad {
  /** Names it both on the board and in the list. */
  letter: string;
  route: Board["routes"][number];
  flies: boolean;
  count: number;
  waves: number[];
  leaks: Trial["leaks"];
}

const letterOf = (place: number): string =>
  place < 26 ? String.fromCharCode(65 + place) : String(place + 1);

export function leakingRoads({ routes }: Board, trial: Trial): LeakingRoad[] {
  const roads = new Map<string, LeakingRoad>();
  for (const leak of [...trial.leaks].sort((a, b) => a.wave - b.wave)) {
    const route = routes[leak.route];
    if (!route) continue;
    const { flies } = leak;
    const key = flies ? `air ${route.entrance}` : `road ${leak.route}`;
    const road = roads.get(key) ?? {
      letter: letterOf(roads.size),
      route,
      flies,
      count: 0,
      waves: [],
      leaks: [],
    };
    road.count += leak.count;
    road.leaks.push(leak);
    if (!road.waves.includes(leak.wave)) road.waves.push(leak.wave);
    roads.set(key, road);
  }
  return [...roads.values()];
}
