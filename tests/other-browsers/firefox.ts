// Firefox, over Marionette: WebDriver's commands as length-prefixed JSON on a socket. Debian has no geckodriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type Driver, stop } from "./driver";

/** It picks a free port, draws WebGL in software and keeps to itself. */
const preferences = {
  "marionette.port": 0,
  "webgl.force-enabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "services.settings.server": "data:,",
};

async function* messagesFrom(socket: Socket): AsyncGenerator<unknown> {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    for (let start = unread.indexOf(":") + 1; start > 0; start = unread.indexOf(":") + 1) {
      const end = start + Number(unread.toString("ascii", 0, start - 1));
      if (unread.length < end) break;
      yield JSON.parse(unread.toString("utf8", start, end));
      unread = unread.subarray(end);
    }
  }
}

/** `folder` becomes its home and its profile. */
export async function startFirefox(folder: string): Promise<Driver> {
  mkdirSync(folder, { recursive: true });
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(folder, "user.js"), lines.join("\n"));
  const firefox = spawn(
    process.env.FIREFOX ?? "firefox-esr",
    ["--marionette", "--no-remote", "--profile", folder],
    {
      stdio: ["ignore", "ignore", "pipe"],
      env: { ...process.env, HOME: folder },
    },
  );
  let printed = "";
  firefox.stderr.on("data", (chunk) => {
    printed += chunk;
  });
  await once(firefox, "spawn");
  try {
    const portFile = join(folder, "MarionetteActivePort");
    const port = (): number => (existsSync(portFile) ? Number(readFileSync(portFile, "utf8")) : 0);
    await expect.poll(() => port() > 0 || firefox.exitCode !== null, "Firefox listens").toBe(true);
    if (firefox.exitCode !== null) throw new Error(`Firefox did not start: ${printed}`);
    const socket = connect(port(), "127.0.0.1");
    const messages = messagesFrom(socket);
    await messages.next(); // Its greeting.

    let id = 0;
    const send = async (command: string, parameters = {}): Promise<unknown> => {
      const request = JSON.stringify([0, ++id, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(request)}:${request}`);
      const { done, value } = await messages.next();
      if (done) throw new Error(`${command}: Firefox has gone`);
      const [, , error, result] = value as [
        number,
        number,
        { message: string } | null,
        { value?: unknown } | null,
      ];
      if (error) throw new Error(`${command}: ${error.message}`);
      return result?.value;
    };
    await send("NewSession");
    return {
      send,
      quit: () => {
        socket.destroy();
        return stop(firefox);
      },
    };
  } catch (error) {
    await stop(firefox);
    throw error;
  }
}
