// The real binary, as a command and as a running host.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

const binary = resolve(process.env.PARLOR ?? "build/release/parlor");

export function runParlor(...args: string[]): { status: number | null; stdout: string; stderr: string } {
  return spawnSync(binary, args, { encoding: "utf8", timeout: 120_000 });
}

export interface HostSettings {
  data: string;
  port?: number;
  rulesFile?: string;
  flags?: string[];
  env?: Record<string, string>;
  /** A command to run the host under. */
  prefix?: string[];
}

export class Host {
  readonly url: string;
  readonly port: number;
  killed = false;

  private constructor(
    private readonly child: ChildProcess,
    private readonly exited: Promise<unknown>,
    readonly ownerLink: string,
    readonly settings: HostSettings,
    readonly printed: { stdout: string; stderr: string },
  ) {
    this.url = new URL("/", ownerLink).href;
    this.port = Number(new URL(ownerLink).port);
  }

  static async start(settings: HostSettings): Promise<Host> {
    const { data, port = 0, rulesFile, flags = [], env, prefix = [] } = settings;
    const rules = rulesFile ? ["--rules", rulesFile] : [];
    const [command, ...args] = [
      ...prefix,
      binary,
      "--no-open",
      "--port",
      `${port}`,
      "--data",
      data,
      ...rules,
      ...flags,
    ];
    const child = spawn(command, args, {
      stdio: ["ignore", "pipe", "pipe"],
      env: { ...process.env, ...env },
    });
    const exited = once(child, "close");
    const printed = { stdout: "", stderr: "" };
    const link = await new Promise<string>((found, failed) => {
      child.stdout.on("data", (chunk) => {
        printed.stdout += chunk;
        const match = /running at (\S+)\n/.exec(printed.stdout);
        if (match) found(match[1]);
      });
      child.stderr.on("data", (chunk) => {
        printed.stderr += chunk;
      });
      exited.then(() => failed(new Error(`the host did not start: ${printed.stderr}`)), failed);
    });
    return new Host(child, exited, link, settings, printed);
  }

  /** As a power cut would. */
  async kill(): Promise<void> {
    this.killed = true;
    this.child.kill("SIGKILL");
    await this.exited;
  }

  /** Presses Ctrl+C unless told otherwise, and returns the exit status, or the signal that killed it. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | string | null> {
    this.child.kill(signal);
    await this.exited;
    return this.child.exitCode ?? this.child.signalCode;
  }
}
