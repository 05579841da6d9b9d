// WebKitGTK's MiniBrowser, through WebKitWebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { commands, type Driver, stop } from "./driver";

/** The driver cannot pick a port and say which. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** `folder` becomes its home. */
export async function startWebKit(folder: string): Promise<Driver> {
  mkdirSync(folder, { recursive: true });
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    stdio: "ignore",
    env: { ...process.env, HOME: folder },
  });
  await once(driver, "spawn");
  const call = async (method: string, path: string, parameters?: object) => {
    const body = parameters && JSON.stringify(parameters);
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => call("GET", "status"), "WebKitWebDriver listens").toPass({ timeout: 40_000 });
    const { sessionId } = await call("POST", "session", { capabilities: {} });
    return {
      send: (command, parameters) => {
        const [method, path] = commands[command].split(" ");
        return call(method, `session/${sessionId}/${path}`, parameters);
      },
      quit: () => call("DELETE", `session/${sessionId}`).finally(() => stop(driver)),
    };
  } catch (error) {
    await stop(driver);
    throw error;
  }
}
