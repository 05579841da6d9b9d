// The clients of a test, taken together.

import { shortDuels } from "../party";
import { Builder } from "./builder";
import type { Client } from "./client";
import { Defender, endlessSiege } from "./defender";
import { Party, stormAfter } from "./party";
import type { Random } from "./random";
import { type Run, until } from "./run";
import { Writer } from "./writer";

export const crowdSettings = (stormSeconds = 4) => ({
  rules: [endlessSiege, shortDuels, stormAfter(stormSeconds)],
  flags: ["--max-uploads-per-minute", "1000"],
});

export class Crowd {
  readonly builders: Builder[];
  readonly defenders: Defender[];
  readonly parties: Party[];
  readonly clients: Client[];

  /** There are `size` of each kind. */
  constructor(run: Run, random: Random, size: number) {
    const make = <Kind>(kind: new (run: Run, name: string, random: Random) => Kind): Kind[] =>
      Array.from({ length: size }, (_, number) => `${kind.name}${number}`).map(
        (name) => new kind(run, name, random.stream(name)),
      );
    this.builders = make(Builder);
    this.defenders = make(Defender);
    this.parties = make(Party);
    this.clients = [...this.builders, ...this.defenders, ...this.parties, ...make(Writer)];
  }

  /** Every second builder and defender gets a second tab. */
  addRivals(): void {
    for (const group of [this.builders, this.defenders]) {
      for (let number = 1; number < group.length; number += 2) group[number].hasRival = true;
    }
  }

  async arrive(): Promise<void> {
    for (const client of this.clients) await client.setUp();
  }

  /** Waits until each of them has had another write acknowledged. */
  async progress(clients = this.clients): Promise<void> {
    const before = clients.map(({ acknowledged }) => acknowledged);
    for (const [number, client] of clients.entries())
      await until(`${client.name} has a write acknowledged`, () => client.acknowledged > before[number]);
  }

  /** A party's round takes too long to wait for after every fault. */
  async recover(): Promise<void> {
    await this.progress(this.clients.filter((client) => !(client instanceof Party)));
    for (const { name, tabs } of this.parties)
      await until(`${name} is back`, () => tabs.every(({ isIn }) => isIn));
  }

  async settle(): Promise<void> {
    for (const client of this.clients) client.stopWorking();
    for (const client of this.clients) await until(`${client.name} has all stored`, () => client.isSettled());
  }

  async leave(): Promise<void> {
    const tabs = this.clients.flatMap((client) => client.tabs);
    for (const tab of tabs) tab.close();
    await Promise.all(tabs.map(({ closed }) => closed));
  }

  async verify(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.verify()));
  }
}
