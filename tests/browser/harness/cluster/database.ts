// A PostgreSQL server in the hub, by the functions of scripts/database.sh. Its durability settings are the defaults.

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { databaseAddress } from "./network";

export type StopMode = "fast" | "immediate";

export class Database {
  url = "";
  /** The server runs as another user, who may not be able to read the checkout. */
  private readonly folder = mkdtempSync(join(tmpdir(), "parlor-postgres-"));

  constructor(private readonly prefix: string[]) {}

  async create(): Promise<void> {
    const access = join(this.folder, "access.conf");
    writeFileSync(access, "local all all trust\nhost all all samenet scram-sha-256\n");
    await this.call(
      "start_database",
      ...[`listen_addresses=${databaseAddress}`, "port=5432"],
      ...[`hba_file=${access}`, `unix_socket_directories=${this.folder}`],
    );
    const password = readFileSync(join(this.folder, "password"), "utf8").trim();
    this.url = `postgresql://parlor:${password}@${databaseAddress}:5432/postgres`;
  }

  /** An immediate stop is a crash: the next start recovers from the write-ahead log. */
  async stop(mode: StopMode): Promise<void> {
    await this.call("in_database", "pg_ctl", "stop", "--pgdata=data", `--mode=${mode}`);
  }

  /** Only `restart` takes up the last start's settings. */
  async start(): Promise<void> {
    await this.call("in_database", "pg_ctl", "restart", "--pgdata=data", "--log=log");
  }

  run(sql: string): Promise<string> {
    const flags = ["--no-psqlrc", "--tuples-only", "--no-align", "--username=parlor", "--dbname=postgres"];
    return this.call(
      "in_database",
      "psql",
      ...flags,
      `--host=${this.folder}`,
      "--port=5432",
      "--command",
      sql,
    );
  }

  async rows<Row>(query: string): Promise<Row[]> {
    return JSON.parse(await this.run(`SELECT coalesce(json_agg(found), '[]') FROM (${query}) found`));
  }

  log(): string {
    return readFileSync(join(this.folder, "log"), "utf8");
  }

  async remove(): Promise<void> {
    await this.call("stop_database");
    rmSync(this.folder, { recursive: true });
  }

  private async call(name: string, ...args: string[]): Promise<string> {
    const script = ["bash", "-c", 'source scripts/database.sh && "$@"', "bash", name, this.folder, ...args];
    const [command, ...rest] = [...this.prefix, ...script];
    return (await promisify(execFile)(command, rest)).stdout;
  }
}
