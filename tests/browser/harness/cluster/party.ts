// Two people who play short rounds, and change game between them. A round is acknowledged once the stored evening has
// it. The party keeps its own count of the matches that ended, against which the totals are checked.

import * as wire from "#generated/shell_generated";
import { type Field, packBits } from "./bit-stream";
import { Client } from "./client";

/** Nobody moves, so the storm decides the match, some seconds after `wait`. */
export const stormAfter = (wait: number): string => `
game = "royale"
version = 1
match.max_players = 2
map = { size = 4000, min_size = 4000 }
modern = { island = false, map_scale = 1, lands = ["maze"], rivers = 0, airdrops = 0 }
zone.phases = [{ wait = ${wait}, shrink = 2, radius = 0, damage = 100 }]
`;

/** Calabash's `Pick`: a side, ready, and nine units in a column. See games/calabash/shared/command.cpp. */
function readyOn(side: number): Buffer {
  const cells = Array.from({ length: 9 }, (_, row): Field[] => [
    [7, 5],
    [row, 4],
  ]);
  return packBits([3, 3], [side, 1], [1, 1], ...cells.flat(), [0, 1]);
}

interface Evening {
  id: string;
  rounds: { game: string; placings: { person: number; points: number }[] }[];
}

export interface Match {
  game: string;
  node: number;
  roundsBefore: number;
  /** Unset until it has been seen to run. */
  startedAt?: number;
}

export interface DroppedMatch extends Match {
  noticedAt: number;
  wasTold: boolean;
}

const resultsOf = (evening?: Evening): string[] =>
  (evening?.rounds ?? []).map(
    ({ game, placings }) =>
      `${evening.id} ${game} ${placings.map(({ person, points }) => `${person}:${points}`)}`,
  );

export class Party extends Client {
  games = ["royale", "calabash"];
  readonly dropped: DroppedMatch[] = [];
  match: Match | undefined;
  private tokens: string[] = [];
  private nextGame = "";
  readonly ended: Record<string, number> = { royale: 0, calabash: 0 };
  /** What the first person's present socket has been told. */
  private shown: Evening | undefined;
  private stored: Evening | undefined;

  async setUp(): Promise<void> {
    this.tokens = [await this.run.newProfile(), await this.run.newProfile()];
    this.nextGame = this.random.pick(this.games);
    const { code } = await this.run.insist(this.tokens[0], "POST", "rooms", {
      game: this.nextGame,
      party: true,
    });
    this.openTab(0, this.tokens[0], code, {
      onUpdate: (update) => this.receive(update),
      onLost: () => {
        this.shown = undefined;
      },
    });
    this.openTab(1, this.tokens[1], code, {});
    this.repeat(600, () => this.lead());
    this.repeat(500, async () => {
      const id = this.stored?.id ?? (this.shown?.rounds.length ? this.shown.id : undefined);
      const refusals = this.stored ? [] : ["no_evening"];
      const evening = id && (await this.run.attempt("", "GET", `evenings/${id}`, undefined, refusals));
      if (evening?.rounds) this.noteStored(evening);
    });
  }

  isSettled(): boolean {
    return !this.match && this.shown?.rounds.length === this.stored?.rounds.length;
  }

  async verify(): Promise<void> {
    this.noteStored(await this.run.insist("", "GET", `evenings/${this.stored.id}`));
    for (const token of this.tokens) {
      const { tallies } = await this.run.insist(token, "GET", "profile");
      for (const game of this.games) {
        const rounds = this.stored.rounds.filter((round) => round.game === game).length;
        const counted = tallies[game]?.matches ?? 0;
        // They differ by the matches that ended on a node that failed before it could store them.
        if (rounds > counted || counted > this.ended[game])
          this.complain(
            `${this.ended[game]} of ${game} ended, the standings have ${rounds}, and a total is ${counted}`,
          );
      }
    }
    this.run.count("matches that ended", this.ended.royale + this.ended.calabash);
  }

  private receive(update: wire.FromHostT["update"]): void {
    if (update instanceof wire.EveningT) {
      this.shown = JSON.parse(String(update.json));
      this.expectStoredRounds(this.shown, "the room's");
    }
    if (!(update instanceof wire.RoomStateT) || !this.match) return;
    if (update.phase === wire.Phase.Playing) this.match.startedAt ??= Date.now();
    if (update.phase === wire.Phase.Over) this.endMatch();
  }

  private endMatch(): void {
    this.run.note(`${this.name} ended a match of ${this.match.game}`);
    ++this.ended[this.match.game];
    this.match = undefined;
    this.nextGame = this.random.pick(this.games);
  }

  private lead(): void {
    const [{ state, node, arrivals }] = this.tabs;
    // The standings come soon after the room's state.
    if (!state || Date.now() - arrivals.at(-1) < 500 || (this.stored && !this.shown)) return;
    if (this.match && state.phase === wire.Phase.Lobby) this.accountForMatch(state);
    this.tabs.forEach((tab, side) => {
      if (tab.state?.game === "calabash" && tab.state.phase === wire.Phase.Playing)
        tab.sendToGame(readyOn(side));
    });
    const isWhole = state.members.filter(({ connected }) => connected).length === this.tabs.length;
    if (!this.isWorking || !isWhole || state.phase === wire.Phase.Playing) return;
    const leader = this.tabs.find((tab) =>
      tab.state?.members.some(({ id, leader }) => leader && id === tab.state.you),
    );
    if (state.game !== this.nextGame) leader?.request("ChooseGame", new wire.ChooseGameT(this.nextGame));
    else if (state.phase === wire.Phase.Over) leader?.request("BackToLobby", new wire.BackToLobbyT());
    else {
      this.match = { game: this.nextGame, node, roundsBefore: this.shown?.rounds.length ?? 0 };
      leader?.request("Start", new wire.StartT());
    }
  }

  /** The room is in its lobby, and no result was seen. */
  private accountForMatch(state: wire.RoomStateT): void {
    if (this.shown?.rounds.length > this.match.roundsBefore) {
      this.endMatch();
    } else if (this.match.startedAt) {
      this.run.note(
        `${this.name} lost a match of ${this.match.game}, and was ${state.matchLost ? "" : "not "}told`,
      );
      this.dropped.push({ ...this.match, noticedAt: Date.now(), wasTold: state.matchLost });
    }
    this.match = undefined;
  }

  private noteStored(evening: Evening): void {
    this.expectStoredRounds(evening, "the stored");
    this.acknowledge("rounds", Math.max(0, evening.rounds.length - this.acknowledged));
    this.stored = evening;
  }

  private expectStoredRounds(evening: Evening, whose: string): void {
    const [now, before] = [resultsOf(evening), resultsOf(this.stored)];
    const missing = before.filter((round, number) => now[number] !== round);
    if (missing.length > 0) this.complain(`${whose} standings lack ${missing.join("; ")}`);
  }
}
