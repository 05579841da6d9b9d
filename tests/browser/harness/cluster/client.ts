// A seeded user of the host, who remembers what it has acknowledged and complains when that is gone.

import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "./random";
import type { Run } from "./run";
import { Tab, type TabListener } from "./tab";

export abstract class Client {
  readonly tabs: Tab[] = [];
  /** How many of its writes the host has acknowledged. */
  acknowledged = 0;
  /** Whether two tabs take its room from each other. */
  hasRival = false;
  protected isWorking = true;

  constructor(
    protected readonly run: Run,
    readonly name: string,
    protected readonly random: Random,
  ) {}

  abstract setUp(): Promise<void>;
  /** Whether nothing that it has done is still waiting to be stored. */
  abstract isSettled(): boolean;
  /** Reads everything back, after the tabs have closed. */
  abstract verify(): Promise<void>;

  stopWorking(): void {
    this.isWorking = false;
  }

  protected acknowledge(kind: string, count = 1): void {
    this.acknowledged += count;
    this.run.count(kind, count);
  }

  protected complain(text: string): void {
    this.run.complain(`${this.name}: ${text}`);
  }

  /** Calls `step` again and again, with a pause of about `ms`, until the test ends. */
  protected repeat(ms: number, step: () => unknown): void {
    const pauses = this.random.stream(`pauses of ${ms}`);
    const loop = async (): Promise<void> => {
      while (!this.run.isOver) {
        await step();
        await sleep(pauses.between(ms / 2, 1.5 * ms));
      }
    };
    loop().catch((error) => this.run.isOver || this.complain(error.stack));
  }

  protected openTab(number: number, token: string, code: string, listener: TabListener): Tab {
    const tab = new Tab(this.run, `${this.name}.${number}`, token, code, listener);
    this.tabs[number] = tab;
    const expected = ["closed_by_test", ...(this.hasRival ? ["replaced"] : [])];
    void tab.closed.then((reason) => expected.includes(reason) || this.complain(`sent away: ${reason}`));
    return tab;
  }

  /** Keeps a tab in the room that `params` opens. With a rival, whichever of the two was sent away soon asks again. */
  protected occupy(token: string, params: object, listenerFor: (number: number) => TabListener): void {
    for (const number of this.hasRival ? [0, 1] : [0]) {
      const waits = this.random.stream(`tab ${number}`);
      this.repeat(500, async () => {
        if (this.hasRival && this.tabs.length > 0) await sleep(waits.between(2000, 5000));
        const room = this.isWorking && (await this.run.attempt(token, "POST", "rooms", params));
        if (room && this.isWorking) await this.openTab(number, token, room.code, listenerFor(number)).closed;
      });
    }
  }
}
