// Plays one saved game of Tower Defense, on a large map, and only ever builds. A tower is acknowledged once the list of
// saves counts it, and that count must never fall.

import * as wire from "#generated/shell_generated";
import { packBits } from "./bit-stream";
import { Client } from "./client";
import type { TabListener } from "./tab";

/** Mines are cheap, and the one wave takes hours. */
export const endlessSiege = `
game = "towers"
version = 1
classic = { coins = 10000, towers.mine.price = 1, waves = ["100 goblin every 1000"] }
`;

const side = 64;
const row = (tile: number, last: number): string => `${`${tile} `.repeat(side - 1)}${last}\n`;
const openField = `# Open field\n${row(3, 7)}${row(0, 0).repeat(side - 1)}`;

/** See games/towers/shared/order.cpp. */
const order = (kind: number, x: number, y: number, choice: number): Buffer =>
  packBits([kind, 5], [x, 6], [y, 6], [choice, 5]);
const buildMine = (number: number): Buffer => order(0, number % side, 1 + Math.floor(number / side), 2);
const pause = order(5, 0, 0, 1);

export class Defender extends Client {
  orders = 0;
  private token = "";
  private stored: { id: string; revision: number; facts: { towers: number } } | undefined;
  private readonly savesPath = "documents?game=towers&kind=tower-game";

  async setUp(): Promise<void> {
    this.token = await this.run.newProfile();
    const map = await this.run.insist(this.token, "POST", "documents?game=towers&kind=tower-map", openField);
    this.occupy(this.token, { game: "towers", start: true, document: map.id }, (number) =>
      this.listenerFor(number),
    );
    this.repeat(700, () => this.build());
    this.repeat(400, async () => this.check(await this.run.attempt(this.token, "GET", this.savesPath)));
  }

  isSettled(): boolean {
    return this.tabs.every(({ state }) => !state?.saveFailure);
  }

  async verify(): Promise<void> {
    this.check(await this.run.insist(this.token, "GET", this.savesPath));
  }

  private listenerFor(number: number): TabListener {
    return {
      onGameMessage: () => {},
      onUpdate: (update) => {
        if (update instanceof wire.RoomStateT && update.question)
          this.tabs[number].request("AnswerSave", new wire.AnswerSaveT(wire.SaveChoice.Resume));
      },
    };
  }

  private build(): void {
    for (const tab of this.tabs.filter(({ isIn }) => isIn && this.isWorking)) {
      tab.sendToGame(pause);
      tab.sendToGame(buildMine(this.orders++));
    }
  }

  private check(answer?: { documents: Defender["stored"][] }): void {
    if (!answer || (!this.stored && answer.documents.length === 0)) return;
    const [now, before] = [answer.documents[0], this.stored ?? answer.documents[0]];
    const describe = (save: typeof now): string =>
      `${save.id} revision ${save.revision}, ${save.facts.towers} towers`;
    // A second document is a replaced save: a write that named a revision that was no longer in the slot.
    const isKept =
      answer.documents.length === 1 &&
      now.id === before.id &&
      now.revision >= before.revision &&
      now.facts.towers >= before.facts.towers;
    if (!isKept)
      this.complain(`its save was ${describe(before)}, and is [${answer.documents.map(describe)}]`);
    this.stored = now;
    this.acknowledge("towers", Math.max(0, (now?.facts.towers ?? 0) - this.acknowledged));
  }
}
