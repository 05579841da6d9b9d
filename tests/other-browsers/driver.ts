import type { ChildProcess } from "node:child_process";
import { once } from "node:events";

/** The WebDriver commands that the tests use: by Marionette's name, with each one's method and path over HTTP. */
export const commands = {
  Navigate: "POST url",
  ExecuteScript: "POST execute/sync",
  PerformActions: "POST actions",
  SetWindowRect: "POST window/rect",
  TakeScreenshot: "GET screenshot",
};

/** A WebDriver session in a browser that was started for it. */
export interface Driver {
  send(command: keyof typeof commands, parameters?: object): Promise<unknown>;
  quit(): Promise<void>;
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}
