import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { EventKind } from "#generated/calabash_generated";
import type { Event, Frame } from "../client";
import { t } from "../messages";
import { type Roster, skillName } from "../roster";
import { Portrait } from "./portrait";

interface Line {
  id: number;
  tick: number;
  /** A function, so that the line follows a change of language. */
  text(): string | undefined;
  picture: string;
  /** For a death, the side that lost the unit. */
  loser?: number;
}

const linesKept = 40;

/** The log has every death, peach and combo, each level gained by the player's side, and each hit on the controlled unit. */
function describeEvent(event: Event, frame: Frame, roster: Roster): string | undefined {
  const skill = roster.skillOf(event);
  const values = {
    unit: roster.name(event.unit),
    by: roster.name(event.by),
    amount: event.amount,
    skill: skill ? skillName(skill) : "",
  };
  const steered = frame.camps[frame.side]?.steered;
  const foe = frame.side === 1 - roster.sideOf(event.unit);
  if (event.kind === EventKind.Levelled && !foe) return t("log.levelled", values);
  if (event.kind === EventKind.Hit && event.unit === steered)
    return t(skill ? "log.hitBy" : "log.hit", values);
  if (event.kind === EventKind.Ate) return t("log.ate", values);
  if (event.kind === EventKind.Enraged) return t("log.enraged", values);
  if (event.kind === EventKind.Combo)
    return t("log.combo", { ...values, combo: roster.comboName(event.amount) });
  if (event.kind !== EventKind.Fell) return undefined;
  return t(event.by === event.unit ? "log.spent" : skill ? "log.fellBy" : "log.fell", values);
}

export class BattleLog {
  /** The newest first. */
  readonly lines = signal<Line[]>([]);
  /** False once a replay has skipped forward, so that the log is incomplete. */
  readonly fromTheStart = signal(true);
  private written = 0;
  private noted: { first: number; last: number } | undefined;

  note(frame: Frame, roster: Roster): void {
    this.noted = { first: this.noted?.first ?? frame.tick, last: frame.tick };
    for (const event of frame.events) {
      const text = (): string | undefined => describeEvent(event, frame, roster);
      if (text() === undefined) continue;
      const loser = event.kind === EventKind.Fell ? roster.sideOf(event.unit) : undefined;
      const line = { id: ++this.written, tick: frame.tick, text, picture: roster.picture(event.by), loser };
      this.lines.value = [line, ...this.lines.value.slice(0, linesKept)];
    }
  }

  jumpTo(tick: number): void {
    if (!this.noted) return;
    const skips = tick > this.noted.last;
    this.lines.value = skips ? [] : this.lines.value.filter((line) => line.tick <= tick);
    if (skips || tick <= this.noted.first) this.fromTheStart.value = !skips;
  }
}

export function LogView({ log }: { log: BattleLog }): JSX.Element {
  return (
    <section class="battle-log" aria-label={t("log.title")}>
      <h3>{t("log.title")}</h3>
      <ul>
        {log.lines.value.map(({ id, text, picture, loser }) => (
          <li key={id} class={loser === undefined ? "" : `fall side-${1 - loser}`}>
            <Portrait of={picture} /> {text()}
          </li>
        ))}
        {log.fromTheStart.value && <li>{t("log.begins")}</li>}
      </ul>
    </section>
  );
}
