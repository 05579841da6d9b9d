// Three nodes behind the documented nginx configuration, on a network of their own, and a `test` that starts them.

import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Caller } from "../api";
import { Host } from "../host";
import { test as base, expect } from "../test";
import { Database } from "./database";
import { Network, nginxAddress, nodeAddresses, whyNoNetwork } from "./network";

const ownerKey = "the-owners-key-for-tests";

/** A node learns of another within a second. nginx asks them in turn. */
export function awaitAllNodes(ownerLink: string): Promise<void> {
  return expect(async () => {
    for (const _ of nodeAddresses)
      expect((await Caller.owner(ownerLink).ask("GET", "owner/status")).nodes).toHaveLength(3);
  }).toPass({ timeout: 40_000 });
}

export class Cluster {
  url = "";
  readonly database: Database;
  readonly nodes: Host[] = [];
  private readonly everStarted: Host[][] = nodeAddresses.map(() => []);
  private nginx: ChildProcess | undefined;

  constructor(
    readonly network: Network,
    private readonly folder: string,
    private readonly flags: string[],
  ) {
    this.database = new Database(network.hub.prefix);
  }

  get ownerLink(): string {
    return `${this.url}#owner=${ownerKey}`;
  }

  /** The nodes start together, on an empty database. */
  async start(): Promise<void> {
    await this.database.create();
    await Promise.all(nodeAddresses.map((_, number) => this.startNode(number)));
    this.startNginx();
    this.url = await this.network.openEntrance();
    await awaitAllNodes(this.ownerLink);
  }

  async startNode(number: number, cache = "cache"): Promise<void> {
    this.nodes[number] = await Host.start({
      data: join(this.folder, `${cache}-${number}`),
      port: 7420,
      prefix: this.network.nodes[number].prefix,
      flags: ["--host", nodeAddresses[number], "--trusted-proxy", nginxAddress, ...this.flags],
      env: { PARLOR_DATABASE: this.database.url, PARLOR_OWNER_KEY: ownerKey },
    });
    this.everStarted[number].push(this.nodes[number]);
  }

  /** What is read after this can have come only from the database. */
  async replaceNodes(): Promise<void> {
    expect(await Promise.all(this.nodes.map((node) => node.stop()))).toEqual([0, 0, 0]);
    await Promise.all(this.nodes.map((_, number) => this.startNode(number, "new-cache")));
  }

  /** Leaves the logs in the test's folder. */
  async stop(): Promise<void> {
    await Promise.all(this.everStarted.flat().map((node) => node.kill()));
    this.nginx?.kill();
    this.everStarted.forEach((runs, number) => {
      const log = runs.map(({ printed }) => printed.stdout + printed.stderr).join("\n");
      writeFileSync(join(this.folder, `node-${number}.log`), log);
    });
    if (this.database.url) writeFileSync(join(this.folder, "database.log"), this.database.log());
    await this.database.remove();
    this.network.stop();
  }

  /** The header, which is outside the documented text, tells a client which node it has reached. */
  private startNginx(): void {
    const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path spool;`,
    );
    writeFileSync(
      join(this.folder, "nginx.conf"),
      `daemon off; master_process off; user root; pid nginx.pid; events {}
      http {
        access_log off; ${spools.join(" ")}
        add_header Test-Node $upstream_addr always;
        ${readFileSync("packaging/cluster/nginx.conf", "utf8")}
      }`,
    );
    const program = ["build/nginx/usr/sbin/nginx", "/usr/sbin/nginx"].find(existsSync) ?? "nginx";
    const [command, ...args] = [...this.network.hub.prefix, program, "-p", this.folder];
    this.nginx = spawn(command, [...args, "-e", "nginx.log", "-c", "nginx.conf"], { stdio: "ignore" });
  }
}

interface Fixtures {
  /** `rules` has the text of each rules file. */
  startCluster(settings?: { rules?: string[]; flags?: string[] }): Promise<Cluster>;
}

export const test = base.extend<Fixtures>({
  startCluster: async ({ writeFile }, use, testInfo) => {
    const obstacle = whyNoNetwork();
    testInfo.skip(obstacle !== undefined, obstacle);
    let cluster: Cluster | undefined;
    await use(async ({ rules = [], flags = [] } = {}) => {
      const folder = testInfo.outputPath("cluster");
      mkdirSync(folder);
      const files = rules.flatMap((text, number) => ["--rules", writeFile(`${number}.toml`, text)]);
      cluster = new Cluster(await Network.make(), folder, [...files, ...flags]);
      await cluster.start();
      return cluster;
    });
    await cluster?.stop();
  },
});
