import { signal } from "@preact/signals";
import { stored } from "#web/base/stored";
import type { Client, Frame, MatchInfo } from "./client";
import { allFormations, type Formation } from "./formations";
import { t } from "./messages";
import { hasBegun, type Roster, sideName } from "./roster";

const lastPick = stored<{ side: number; formation: string; hero?: number }>("calabash.pick", {
  side: 0,
  formation: "",
});

/** The player's choices before the fight. It sends them to the host, and adopts the host's if overruled. */
export class SetupChoices {
  readonly side = signal(lastPick.peek().side === 1 ? 1 : 0);
  readonly formationId = signal(lastPick.peek().formation);
  readonly hero = signal(lastPick.peek().hero ?? -1);
  readonly ready = signal(false);
  /** Why the player has a side that they did not ask for. */
  readonly overruleNotice = signal<string | undefined>(undefined);

  private timesOverruled: number | undefined;
  private sent: { roster: Roster; pick: string } | undefined;

  constructor(private readonly client: Client) {
    const remember = (): void => {
      lastPick.value = { side: this.side.peek(), formation: this.formationId.peek(), hero: this.hero.peek() };
    };
    for (const choice of [this.side, this.formationId, this.hero]) choice.subscribe(remember);
  }

  formation(matchInfo: MatchInfo): Formation {
    const all = allFormations(matchInfo);
    return all.find(({ id }) => id === this.formationId.value) ?? (all[0] as Formation);
  }

  cycle(matchInfo: MatchInfo, by: number): void {
    const ids = allFormations(matchInfo).map(({ id }) => id);
    this.formationId.value = ids.at((ids.indexOf(this.formation(matchInfo).id) + by) % ids.length) ?? "";
  }

  /** The next of those that no friend has. */
  cycleHero(free: number[], own: number, by: number): void {
    this.hero.value = free.at((free.indexOf(own) + by) % free.length) ?? -1;
  }

  chooseSide(side: number): void {
    this.side.value = side;
    this.overruleNotice.value = undefined;
  }

  toggleReady(): void {
    this.ready.value = !this.ready.value;
  }

  update(frame: Frame, roster: Roster): void {
    const camp = frame.camps[frame.side];
    if (!camp) return;
    // Among friends, the host deals the sides at first. A chapter has its own side and hero.
    const isFirst = this.timesOverruled === undefined;
    if (isFirst && !roster.isDuel && (frame.people.length > 1 || roster.chapter > 0))
      this.side.value = frame.side;
    if (isFirst && (roster.chapter > 0 || !roster.scenario)) this.hero.value = -1;
    if (camp.timesOverruled !== (this.timesOverruled ?? camp.timesOverruled))
      this.acceptOverrule(frame, roster);
    this.timesOverruled = camp.timesOverruled;
    if (!hasBegun(frame)) this.sendChoices(roster);
  }

  private acceptOverrule(frame: Frame, roster: Roster): void {
    this.side.value = frame.side;
    this.formationId.value = "";
    this.sent = undefined;
    this.overruleNotice.value = t(roster.isDuel ? "setup.overruled" : "setup.sideFull", {
      name: frame.camps[1 - frame.side]?.name ?? "",
      side: sideName(frame.side),
      formation: this.formation(roster.matchInfo).name,
    });
  }

  /** A new roster means a new connection, so the choices must be sent again. */
  private sendChoices(roster: Roster): void {
    const { id, cells } = this.formation(roster.matchInfo);
    const pick = [this.side.value, id, this.ready.value, this.hero.value].join();
    if (this.sent?.roster === roster && this.sent.pick === pick) return;
    this.sent = { roster, pick };
    this.client.pick(this.side.value, cells, this.ready.value, this.hero.value);
  }
}
