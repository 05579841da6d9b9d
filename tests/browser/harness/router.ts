// A home, its router and the internet, as three network namespaces. The router runs miniupnpd. None has any of this
// machine's interfaces, so their addresses lead nowhere else.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { Computer, isolate } from "./lan";

export interface RouterSettings {
  /** The router's own address toward the internet, in a /24 whose .2 is the far side. */
  outside: string;
  upnp?: "allow" | "deny" | "off";
  /** Whether the home can reach itself by the outside address. */
  hairpin?: boolean;
}

const tables = (outside: string, hairpin: boolean): string => `
table inet filter {
  chain miniupnpd {}
  chain prerouting_miniupnpd {}
  chain postrouting_miniupnpd {}
  chain forward { type filter hook forward priority 0; jump miniupnpd; }
  chain prerouting {
    type nat hook prerouting priority -100; jump prerouting_miniupnpd;
    ${hairpin ? `iifname lan ip daddr ${outside} tcp dport 7420 dnat ip to 192.168.77.2:7421` : ""}
  }
  chain postrouting { type nat hook postrouting priority 100; ip saddr 192.168.77.0/24 masquerade; }
}`;

export class Router {
  private daemon: ChildProcess | undefined;

  private constructor(
    readonly home: Computer,
    private readonly router: Computer,
    readonly far: Computer,
  ) {}

  static async start(
    folder: string,
    { outside, upnp = "allow", hairpin = false }: RouterSettings,
  ): Promise<Router> {
    const router = await Computer.start(isolate);
    const [home, far] = [
      await Computer.start([...router.prefix, "unshare", "--net"]),
      await Computer.start([...router.prefix, "unshare", "--net"]),
    ];
    const made = new Router(home, router, far);
    router.ip(
      `link add lan type veth peer name home netns ${home.holder.pid}`,
      `link add wan type veth peer name far netns ${far.holder.pid}`,
    );
    const up = (device: string, address: string): string[] => [
      `address add ${address}/24 dev ${device}`,
      `link set ${device} addrgenmode none`,
      `link set ${device} up`,
      "link set lo up",
    ];
    router.ip(...up("lan", "192.168.77.1"), ...up("wan", outside));
    home.ip(...up("home", "192.168.77.2"), "route add default via 192.168.77.1");
    far.ip(...up("far", outside.replace(/\d+$/, "2")));
    for (const one of [home, far])
      await expect.poll(() => one.ip("link show type veth")).toContain("state UP");
    made.run(["sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"]);
    made.run(["nft", "-f", "-"], tables(outside, hairpin));
    if (upnp !== "off") await made.startDaemon(folder, upnp);
    return made;
  }

  /** The ports that it forwards. */
  mappings(): number[] {
    const rules = this.run(["nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd"]);
    return [...rules.matchAll(/dport (\d+)/g)].map(([, port]) => Number(port));
  }

  async stop(): Promise<void> {
    this.daemon?.kill();
    for (const one of [this.home, this.far, this.router]) await one.stop();
  }

  private run(command: string[], input = ""): string {
    const [first, ...rest] = [...this.router.prefix, ...command];
    return execFileSync(first, rest, {
      input,
      encoding: "utf8",
      env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` },
    });
  }

  private async startDaemon(folder: string, rule: string): Promise<void> {
    const settings = join(folder, "miniupnpd.conf");
    writeFileSync(
      settings,
      `ext_ifname=wan\nlistening_ip=lan\nhttp_port=5000\nenable_natpmp=no\nsecure_mode=yes\nipv6_disable=yes\nupnp_table_name=filter
upnp_nat_table_name=filter\nuuid=00000000-0000-4000-8000-000000000001\n${rule} 1024-65535 192.168.77.0/24 1024-65535\n`,
    );
    const program = resolve("build/miniupnpd-nftables/usr/sbin/miniupnpd");
    const [first, ...rest] = [
      ...this.router.prefix,
      program,
      "-d",
      "-f",
      settings,
      "-P",
      join(folder, "miniupnpd.pid"),
    ];
    this.daemon = spawn(first, rest, { stdio: "ignore" });
    await expect
      .poll(() => curl(this.home, "http://192.168.77.1:5000/rootDesc.xml"))
      .toContain("InternetGatewayDevice");
  }
}

/** Empty if there is no answer. */
export function curl(from: Computer, ...args: string[]): string {
  const [first, ...rest] = [...from.prefix, "curl", "--silent", "--noproxy", "*", "--max-time", "2", ...args];
  return spawnSync(first, rest, { encoding: "utf8" }).stdout;
}
