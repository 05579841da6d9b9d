// The real binary, as a command and as a running host.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

export const linuxBinary = resolve("build/release/parlor");
export const binary = resolve(process.env.PARLOR ?? linuxBinary);
export const underWine = binary.endsWith(".exe");

const commandFor = (program: string): string[] =>
  /\.(exe|com)$/.test(program) ? ["wine", program] : [program];

export function runProgram(
  program: string,
  args: string[],
  env?: Record<string, string>,
): { status: number | null; stdout: string; stderr: string } {
  const [command, ...rest] = [...commandFor(program), ...args];
  return spawnSync(command, rest, { encoding: "utf8", timeout: 120_000, env: { ...process.env, ...env } });
}

export const runParlor = (...args: string[]) => runProgram(binary, args);

/** Wine's server makes the sockets, so a host on a network of its own must not share one with any other. */
function awaitWineServer({ prefix }: HostSettings): void {
  if (underWine && prefix) execFileSync("wineserver", ["--wait"]);
}

export interface HostSettings {
  /** The default folder, if it is empty. */
  data: string;
  program?: string;
  /** Lets it start a browser. */
  opens?: boolean;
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
      ...commandFor(settings.program ?? binary),
      ...(settings.opens ? [] : ["--no-open"]),
      ...(data === "" ? [] : ["--data", data]),
      ...["--port", `${port}`, ...rules, ...flags],
    ];
    awaitWineServer(settings);
    const child = spawn(command, args, {
      stdio: ["ignore", "pipe", "pipe"],
      env: { ...process.env, ...env },
    });
    // Wine's own processes keep the streams open.
    const exited = once(child, command === "wine" || args.includes("wine") ? "exit" : "close");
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

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Simulates a power cut. */
  async kill(): Promise<void> {
    this.killed = true;
    this.child.kill("SIGKILL");
    await this.exited;
  }

  /** Presses Ctrl+C unless told otherwise, and returns the exit status, or the signal that killed it. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | string | null> {
    if ((this.settings.program ?? binary).endsWith(".exe")) this.quit();
    else this.child.kill(signal);
    return this.exitStatus();
  }

  async exitStatus(): Promise<number | string | null> {
    await this.exited;
    awaitWineServer(this.settings);
    return this.child.exitCode ?? this.child.signalCode;
  }

  /** Wine passes no signal on to a program that has no console. */
  private quit(): void {
    if (this.child.exitCode !== null) return;
    const request = { method: "POST", headers: { "Parlor-Owner-Key": this.ownerLink.split("=")[1] } };
    const script = `fetch("${this.url}api/owner/quit", ${JSON.stringify(request)})`;
    const [command, ...args] = [...(this.settings.prefix ?? []), process.execPath, "-e", script];
    execFileSync(command, args);
  }
}
