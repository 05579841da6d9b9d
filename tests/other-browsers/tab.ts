// A player's page, worked through WebDriver with real keys and a real mouse.

import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import type { Vector } from "#web/base/vector";
import type { Driver } from "./driver";

declare global {
  var faults: string[];
  /** The detail of the last frame event: the frame itself, or an object that has it. */
  var drawn: { frame?: unknown; scenery?: unknown };
}

function recordFaults(): void {
  window.faults = [];
  window.addEventListener("error", ({ message }) => window.faults.push(message));
  window.addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  window.addEventListener("securitypolicyviolation", (event) =>
    window.faults.push(`${event.violatedDirective} blocked ${event.blockedURI}`),
  );
  window.console.error = (...parts) => window.faults.push(parts.join(" "));
}

export class Tab {
  constructor(private readonly driver: Driver) {}

  /** `script` runs in the page, so it sees only its arguments. */
  run<Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args): Promise<Result> {
    return this.driver.send("ExecuteScript", {
      script: `return (${script})(...arguments)`,
      args,
    }) as Promise<Result>;
  }

  /** `stored` is what the browser should have kept from an earlier visit. */
  async open(url: string, stored: Record<string, unknown>): Promise<void> {
    // Any page of the host's will do to reach its storage.
    await this.driver.send("Navigate", { url: `${url}healthz` });
    await this.run((all) => {
      for (const [name, value] of Object.entries(all))
        localStorage.setItem(`parlor.${name}`, JSON.stringify(value));
    }, stored);
    await this.driver.send("Navigate", { url });
    // WebDriver runs nothing before a page's own scripts, but no game's code is loaded yet.
    await this.run(recordFaults);
    await this.find("a", "Cybrion");
  }

  /** Keeps each frame that the game draws, for `until`. */
  async enter(game: string, code: string): Promise<void> {
    await this.run(
      (event, hash) => {
        window.addEventListener(event, ({ detail }: CustomEvent) => {
          window.drawn = detail;
        });
        location.hash = hash;
      },
      `${game}:frame`,
      `#/room/${code}`,
    );
  }

  faults(): Promise<string[]> {
    return this.run(() => window.faults ?? []);
  }

  /** Returns the first frame that `holds`, calling `meanwhile` after each that does not. */
  async until<Frame>(holds: (frame: Frame) => unknown, meanwhile?: () => Promise<void>): Promise<Frame> {
    let frame: Frame;
    const look = async (): Promise<boolean> => {
      frame = JSON.parse(await this.run(() => JSON.stringify(window.drawn?.frame ?? window.drawn ?? null)));
      if (frame !== null && holds(frame)) return true;
      await meanwhile?.();
      return false;
    };
    await expect.poll(look, { message: `${holds}`, intervals: [100] }).toBe(true);
    return frame;
  }

  /** Waits for an element with these words in its text or its label, and returns its box. */
  async find(selector: string, words = ""): Promise<DOMRect> {
    let box: DOMRect | null;
    const look = async (): Promise<DOMRect | null> => {
      box = await this.run(
        (css, wanted) =>
          [...document.querySelectorAll(css)]
            .filter((one) => `${one.getAttribute("aria-label")} ${one.textContent}`.includes(wanted))
            .map((one) => one.getBoundingClientRect().toJSON())
            .find(({ width }) => width > 0) ?? null,
        selector,
        words,
      );
      return box;
    };
    await expect.poll(look, { message: `${selector} "${words}"`, intervals: [100] }).not.toBeNull();
    return box;
  }

  /** Waits, as Playwright does, until the element has stopped moving. */
  async click(selector: string, words = ""): Promise<void> {
    let box: DOMRect | undefined;
    const isStill = async (): Promise<boolean> => {
      const before = box;
      box = await this.find(selector, words);
      return before?.x === box.x && before.y === box.y;
    };
    await expect.poll(isStill, { message: `${selector} "${words}" at rest`, intervals: [200] }).toBe(true);
    const { x, y, width, height } = box;
    await this.clickAt({ x: x + width / 2, y: y + height / 2 });
  }

  async clickAt({ x, y }: Vector): Promise<void> {
    const actions = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.driver.send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  press(key: string): Promise<void> {
    return this.keys(key, "keyDown", "keyUp");
  }

  async holding<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    await this.keys(key, "keyDown");
    const result = await work();
    await this.keys(key, "keyUp");
    return result;
  }

  async saveScreenshot(path: string): Promise<void> {
    writeFileSync(path, (await this.driver.send("TakeScreenshot")) as string, "base64");
  }

  private async keys(value: string, ...types: string[]): Promise<void> {
    const actions = types.map((type) => ({ type, value }));
    await this.driver.send("PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}
