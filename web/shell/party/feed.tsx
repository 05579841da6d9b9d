// Plays the delayed recording of a match that has no live watchers. See src/host/delayed_feed.hpp.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { LoadedGame, ReplayMoment } from "../../engine/game";
import { useAvatars } from "../../engine/people";
import type { Footage, RoomProps } from "../connection/room-connection";
import { t } from "./messages";

const longestStepSeconds = 0.5;

class FeedClock {
  private current: Footage | undefined;
  private tick = 0;
  private advancedAt = 0;

  constructor(private readonly take: () => Footage | undefined) {}

  /** Whether it has played all that it has taken. */
  get isStalled(): boolean {
    return this.current !== undefined && this.tick >= this.current.last;
  }

  advance(now: number): ReplayMoment | undefined {
    const passed = Math.min((now - this.advancedAt) / 1000, longestStepSeconds);
    this.advancedAt = now;
    const next = this.current === undefined || this.isStalled ? this.take() : undefined;
    const jumped = next !== undefined && next.first !== this.current?.last;
    if (next) [this.current, this.tick] = [next, next.first];
    if (!this.current) return undefined;
    const { records, last, ticksPerSecond } = this.current;
    const before = this.tick;
    if (!jumped) this.tick = Math.min(before + passed * ticksPerSecond, last);
    return { segment: records, tick: this.tick, jumped, seconds: (this.tick - before) / ticksPerSecond };
  }
}

interface FeedProps extends RoomProps {
  game: LoadedGame;
  codec: number;
  /** Called while the match is over and all of it has been shown. */
  onEnded(): void;
  onFailure(error: unknown): void;
}

export function Feed({
  game: { Replay },
  codec,
  connection,
  state,
  onEnded,
  onFailure,
}: FeedProps): JSX.Element {
  const clock = useMemo(() => new FeedClock(() => connection.footage.shift()), []);
  const isOver = state.party.matches[0]?.over ?? true;
  useAvatars(state.members.filter(({ seated }) => seated).map(({ name, avatar }) => [name, avatar]));
  useEffect(() => {
    if (!isOver) return;
    const timer = setInterval(() => clock.isStalled && connection.footage.length === 0 && onEnded(), 1000);
    return () => clearInterval(timer);
  }, [isOver]);
  return (
    <>
      {Replay && (
        <Replay codec={codec} automatic advance={(now) => clock.advance(now)} onFailure={onFailure} />
      )}
      <p class="feed-note chip">{t("feed.delayed")}</p>
    </>
  );
}
