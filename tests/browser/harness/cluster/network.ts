// A network namespace for each node, and a hub for nginx and the database. None has any of this machine's interfaces.
// A node has one cable to nginx and the other nodes, and another to the database, which can be pulled by itself.

import { type ChildProcess, execFileSync, fork, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** The nodes have the addresses that packaging/cluster/nginx.conf names. */
export const nodeAddresses = ["10.74.20.11", "10.74.20.12", "10.74.20.13"];
export const nginxAddress = "10.74.20.2";
export const databaseAddress = "10.74.21.2";

/** Why this machine cannot make such a network, if it cannot. */
export function whyNoNetwork(): string | undefined {
  if (process.getuid() !== 0) return "the cluster's network namespaces need root";
  const { status, stderr, error } = spawnSync(
    "unshare",
    "--net ip link add name front type bridge".split(" "),
  );
  return status === 0 ? undefined : `network namespaces cannot be made here: ${error ?? stderr}`;
}

class Namespace {
  /** A command that runs another in it. */
  readonly prefix: string[];

  private constructor(readonly holder: ChildProcess) {
    this.prefix = ["nsenter", `--target=${holder.pid}`, "--net"];
  }

  /** It lasts as long as a `cat` in it, which ends with this process at the latest. */
  static async make(): Promise<Namespace> {
    const holder = spawn("unshare", ["--net", "sh", "-c", "ip link set lo up; echo; exec cat"]);
    await once(holder.stdout, "data");
    return new Namespace(holder);
  }

  ip(...commands: string[]): void {
    execFileSync(this.prefix[0], [...this.prefix.slice(1), "ip", "-batch", "-"], {
      input: commands.join("\n"),
    });
  }
}

const bringUp = (device: string, address: string): string[] => [
  `address add ${address}/24 dev ${device}`,
  `link set ${device} up`,
];

export class Network {
  private relay: ChildProcess | undefined;

  private constructor(
    readonly hub: Namespace,
    readonly nodes: Namespace[],
  ) {}

  static async make(): Promise<Network> {
    const [hub, ...nodes] = await Promise.all([0, ...nodeAddresses].map(Namespace.make));
    // A bridge with no address of its own takes one of its ports', and would change it when that cable is pulled.
    hub.ip("link add name front type bridge", "link add name back address 02:00:00:00:00:01 type bridge");
    nodes.forEach((node, number) => {
      for (const bridge of ["front", "back"]) {
        hub.ip(
          `link add name ${bridge}${number} type veth peer name ${bridge} netns ${node.holder.pid}`,
          `link set ${bridge}${number} master ${bridge} up`,
        );
      }
      const address = nodeAddresses[number];
      node.ip(...bringUp("front", address), ...bringUp("back", address.replace(".20.", ".21.")));
    });
    hub.ip(...bringUp("front", nginxAddress), ...bringUp("back", databaseAddress));
    return new Network(hub, nodes);
  }

  /** Returns an address on this machine's loopback that leads to nginx. */
  async openEntrance(): Promise<string> {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const [execPath, ...execArgv] = [...this.hub.prefix, process.execPath];
    this.relay = fork("tests/browser/harness/cluster/relay.mjs", { execPath, execArgv });
    this.relay.send(nginxAddress, server);
    await once(this.relay, "message");
    server.close();
    return `http://127.0.0.1:${port}/`;
  }

  /** Packets between the node and the database vanish, both ways, and neither is told. */
  cutFromDatabase(node: number): void {
    this.hub.ip(`link set back${node} nomaster`);
  }

  joinToDatabase(node: number): void {
    this.hub.ip(`link set back${node} master back`);
  }

  stop(): void {
    this.relay?.kill();
    for (const { holder } of [this.hub, ...this.nodes]) holder.kill();
  }
}
