// Two computers on a network of their own: a pair of network namespaces, joined by a virtual cable. Neither has
// any of this machine's interfaces, so a host that is opened to the network here is open to nobody else.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type Browser, chromium, expect } from "@playwright/test";
import { launchOptions } from "./chromium";

export const isolate = ["unshare", "--map-root-user", "--net"];
const addCable = "link add lan-host type veth peer name lan-guest";

/** Why this machine cannot make such a network, if it cannot. */
export function whyNoLan(): string | undefined {
  const { status, stderr, error } = spawnSync(isolate[0], [
    ...isolate.slice(1),
    "ip",
    ...addCable.split(" "),
  ]);
  return status === 0 ? undefined : `network namespaces cannot be made here: ${error ?? stderr}`;
}

export class Computer {
  /** A command that runs another on this computer. */
  readonly prefix: string[];
  private browser: Browser | undefined;

  private constructor(readonly holder: ChildProcess) {
    this.prefix = ["nsenter", `--target=${holder.pid}`, "--user", "--net", "--preserve-credentials"];
  }

  /** The namespace lasts as long as a `cat` in it, which ends with this process at the latest. */
  static async start([command, ...args]: string[]): Promise<Computer> {
    const holder = spawn(command, [...args, "sh", "-c", "echo; exec cat"]);
    await once(holder.stdout, "data");
    return new Computer(holder);
  }

  ip(...commands: string[]): string {
    return execFileSync(this.prefix[0], [...this.prefix.slice(1), "ip", "-batch", "-"], {
      input: commands.join("\n"),
      encoding: "utf8",
    });
  }

  /** `script` is a path at which to write its launcher. */
  async openBrowser(script: string): Promise<Browser> {
    const command = `exec ${this.prefix.join(" ")} "${launchOptions.executablePath}" "$@"`;
    writeFileSync(script, `#!/bin/sh\n${command}\n`, { mode: 0o755 });
    this.browser = await chromium.launch({ ...launchOptions, executablePath: script });
    return this.browser;
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    this.holder.kill();
  }
}

export interface Lan {
  owner: Computer;
  friend: Computer;
  ownerAddress: string;
}

export async function makeLan(): Promise<Lan> {
  const ownerAddress = "192.168.77.1";
  const owner = await Computer.start(isolate);
  const friend = await Computer.start([...owner.prefix, "unshare", "--net"]);
  owner.ip(
    `${addCable} netns ${friend.holder.pid}`,
    `address add ${ownerAddress}/24 dev lan-host`,
    "link set lan-host addrgenmode none",
    "link set lan-host up",
    "link set lo up",
  );
  friend.ip(
    "address add 192.168.77.2/24 dev lan-guest",
    "link set lan-guest addrgenmode none",
    "link set lan-guest up",
    "link set lo up",
  );
  // Chromium drops its requests when a network changes, as a link's coming up or a late IPv6 address would do.
  for (const one of [owner, friend])
    await expect.poll(() => one.ip("link show type veth")).toContain("state UP");
  return { owner, friend, ownerAddress };
}
