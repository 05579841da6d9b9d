// What goes wrong with a cluster. Each fault is caused, lasts a while, and is repaired.

import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "./client";
import type { Cluster } from "./cluster";
import type { Crowd } from "./crowd";
import type { StopMode } from "./database";
import type { DroppedMatch } from "./party";
import type { Random } from "./random";
import { type Run, until } from "./run";

export const nodeFaults = ["kill", "pause", "partition"] as const;
export const databaseFaults = ["database restart", "database crash"] as const;
export type FaultKind = (typeof nodeFaults)[number] | (typeof databaseFaults)[number] | "rolling upgrade";

export interface Fault {
  kind: FaultKind;
  node?: number;
  from: number;
  to: number;
  /** From a kill or a pause until the last of the node's clients was back in their room. */
  recoveryMs?: number;
}

/** A lease is 6 s. */
const pastLeaseMs = 8000;
/** A node notes that a match has begun within this time, if it has its database. */
export const noteMs = 2000;
const rejoinMs = 10_000;

export const overlap = (one: Pick<Fault, "from" | "to">, other: Fault): boolean =>
  one.from <= other.to && other.from <= one.to;

export class Faults {
  readonly history: Fault[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly crowd: Crowd,
    private readonly run: Run,
    private readonly random: Random,
  ) {}

  /** A fault of a node strikes that of one of the `targets`, if one is on a node that is well. */
  async cause(kind: FaultKind, targets = this.crowd.clients): Promise<void> {
    const fault: Fault = { kind, from: Date.now(), to: Number.POSITIVE_INFINITY };
    if (nodeFaults.some((one) => one === kind)) fault.node = this.chooseNode(targets);
    const random = this.random.stream(`fault ${this.history.push(fault)}`);
    const title = `${kind}${fault.node === undefined ? "" : ` of node ${fault.node}`}`;
    this.run.note(`FAULT ${title}`);
    await {
      kill: () => this.kill(fault, random),
      pause: () => this.pause(fault),
      partition: () => this.partition(fault.node, random),
      "database restart": () => this.restartDatabase("fast", random),
      "database crash": () => this.restartDatabase("immediate", random),
      "rolling upgrade": () => this.upgrade(),
    }[kind]();
    fault.to = Date.now();
    this.run.note(`REPAIRED ${title}`);
  }

  /** What is wrong with the way in which a match was lost, if anything. */
  judge({ node, startedAt, noticedAt, wasTold }: DroppedMatch): string | undefined {
    const life = { from: startedAt - noteMs, to: noticedAt };
    if (!this.history.some((fault) => fault.node === node && overlap(life, fault)))
      return "its node had not failed";
    const start = { from: startedAt - rejoinMs, to: startedAt + noteMs };
    const mayHideStart = (fault: Fault): boolean =>
      fault.node === node
        ? overlap({ ...start, from: startedAt - noteMs }, fault)
        : fault.kind.startsWith("database") && overlap(start, fault);
    return wasTold || this.history.some(mayHideStart) ? undefined : "its players were not told";
  }

  private chooseNode(targets: Client[]): number {
    const isWell = (node: number): boolean =>
      !this.history.some((one) => one.node === node && one.to > Date.now());
    const well = this.cluster.nodes.map((_, node) => node).filter(isWell);
    const inUse = targets
      .flatMap(({ tabs }) => tabs.map(({ node }) => node))
      .filter((node) => well.includes(node));
    return this.random.pick(inUse.length > 0 ? inUse : well);
  }

  /** A tab with a rival is left out, since it may be sent away rather than come back. */
  private async timeRecovery(fault: Fault): Promise<void> {
    const tabs = this.crowd.clients
      .flatMap(({ hasRival, tabs }) => (hasRival ? [] : tabs))
      .filter(({ node, isIn }) => isIn && node === fault.node);
    const counts = tabs.map(({ arrivals }) => arrivals.length);
    const backAt = (): number[] => tabs.map(({ arrivals }, number) => arrivals[counts[number]]);
    await until(`all are back after a ${fault.kind}`, () => backAt().every(Boolean));
    if (tabs.length > 0) fault.recoveryMs = Math.max(...backAt()) - fault.from;
  }

  /** A supervisor may start it again at once, or its machine may be gone. */
  private async kill(fault: Fault, random: Random): Promise<void> {
    const recovered = this.timeRecovery(fault);
    await this.cluster.nodes[fault.node].kill();
    await (this.history.length > 1 && random.between(0, 1) ? sleep(random.between(0, 3000)) : recovered);
    await Promise.all([recovered, this.startNode(fault.node)]);
  }

  private async pause(fault: Fault): Promise<void> {
    const recovered = this.timeRecovery(fault);
    this.cluster.nodes[fault.node].signal("SIGSTOP");
    await Promise.all([recovered, sleep(pastLeaseMs)]);
    this.cluster.nodes[fault.node].signal("SIGCONT");
  }

  /** It lasts long enough for a rival to ask for a room whose node is still running it. */
  private async partition(node: number, random: Random): Promise<void> {
    this.cluster.network.cutFromDatabase(node);
    await sleep(pastLeaseMs + random.between(1000, 4000));
    this.cluster.network.joinToDatabase(node);
  }

  private async restartDatabase(mode: StopMode, random: Random): Promise<void> {
    await this.cluster.database.stop(mode);
    await sleep(random.between(0, 2000));
    await this.cluster.database.start();
  }

  private async upgrade(): Promise<void> {
    for (const [number, node] of this.cluster.nodes.entries()) {
      this.run.note(`draining node ${number}`);
      let status: unknown;
      void node.stop("SIGTERM").then((ended) => {
        status = ended;
      });
      await until(`node ${number} has drained`, () => status !== undefined);
      if (status !== 0) this.run.complain(`node ${number} drained, and ended with ${status}`);
      await this.startNode(number);
    }
  }

  /** A node does not start without its database. */
  private startNode(node: number): Promise<void> {
    return until(`node ${node} has started`, async () => {
      const from = Date.now();
      try {
        await this.cluster.startNode(node);
        return true;
      } catch (error) {
        const isExcused = (fault: Fault) =>
          fault.kind.startsWith("database") && overlap({ from, to: Date.now() }, fault);
        if (this.history.some(isExcused)) return false;
        throw error;
      }
    });
  }
}
