// Caddy, with the configuration in docs/hosting.md. Only its name and ports are changed.

import { type ChildProcess, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** For "localhost", Caddy is its own certificate authority, and contacts nobody. */
export function startCaddy(folder: string, port: number, hostPort: number): ChildProcess {
  const site = /```caddyfile\n(.*?)```/s
    .exec(readFileSync("docs/hosting.md", "utf8"))[1]
    .replace("games.example.org", `localhost:${port}`)
    .replace(":7420", `:${hostPort}`);
  const options = [
    "admin off",
    "skip_install_trust",
    "auto_https disable_redirects",
    "default_bind 127.0.0.1",
  ];
  const file = join(folder, "Caddyfile");
  writeFileSync(file, `{\n${options.join("\n")}\n}\n${site}`);
  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  return spawn("build/caddy/usr/bin/caddy", ["run", "--config", file, "--adapter", "caddyfile"], {
    env,
    stdio: "ignore",
  });
}
