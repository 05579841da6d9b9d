// A disk of a few megabytes, in a mount namespace of its own.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { test } from "@playwright/test";

const isolate = ["--map-root-user", "--mount"];

export class SmallDisk {
  /** For `startHost`. */
  readonly settings: { data: string; prefix: string[] };

  private constructor(
    readonly path: string,
    private readonly holder: ChildProcess,
  ) {
    const prefix = ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
    this.settings = { data: `${path}/data`, prefix };
  }

  /** Skips the test where it cannot be mounted. */
  static async mount(megabytes: number): Promise<SmallDisk> {
    const path = test.info().outputPath("disk");
    mkdirSync(path);
    const mount = ["mount", "-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", path];
    test.skip(
      spawnSync("unshare", [...isolate, ...mount]).status !== 0,
      "a small disk cannot be mounted here",
    );
    // The mount lasts as long as this `cat`, which ends with the tests at the latest.
    const holder = spawn("unshare", [...isolate, "sh", "-c", "echo; exec cat"]);
    await once(holder.stdout, "data");
    const disk = new SmallDisk(path, holder);
    disk.run(...mount);
    return disk;
  }

  run(...command: string[]): void {
    const [program, ...args] = [...this.settings.prefix, ...command];
    spawnSync(program, args);
  }

  /** Fills the disk from outside the host. */
  fill(): void {
    this.run("sh", "-c", 'cat /dev/zero >>"$0/filler"', this.path);
  }

  empty(): void {
    this.run("rm", `${this.path}/filler`);
  }

  unmount(): void {
    this.holder.kill();
  }
}
