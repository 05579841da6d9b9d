import { expect, type Page } from "@playwright/test";
import type { Vector } from "#web/base/vector";
import { arrive, button, heading, makeRoom } from "../../../../tests/browser/harness/shell";
import type { Frame } from "../../web/client";

export const title = "Calabash Kids vs Monsters";
export const [red, orange, yellow, green, snake, scorpion, toad] = [2, 3, 4, 5, 9, 10, 12];
export const desktop = { viewport: { width: 1024, height: 660 } };

/** Units think once, during the countdown, so nobody does anything unless a player makes them. */
export const calmRules = `
game = "calabash"
version = 1
match = { countdown = 0.1, fatigue_after = 600 }
bots.wits.normal = { reaction = 600, hesitation = 600, skill_delay = 600 }
bots.leaders.normal = { reaction = 600, hesitation = 600, skill_delay = 600 }
`;

/** A page of the game, and the last frame that it drew. */
export class Duelist {
  private constructor(readonly page: Page) {}

  static async arrive(page: Page, hostUrl: string, name: string): Promise<Duelist> {
    await page.addInitScript(() =>
      addEventListener("calabash:frame", (event) => Object.assign(window, { drawn: event.detail })),
    );
    await arrive(page, hostUrl, name);
    return new Duelist(page);
  }

  /** Makes a room with the choices of these names, starts it, and returns its link. */
  async start(...choices: string[]): Promise<string> {
    await makeRoom(this.page, title);
    for (const name of choices) {
      await this.page.getByRole("radio", { name, exact: true }).click();
      await expect(this.page.getByRole("radio", { name, exact: true })).toBeChecked();
    }
    await button(this.page, "Start").click();
    await expect(heading(this.page, "Draw up your squad")).toBeAttached();
    return this.page.url();
  }

  /** Presses Play, and returns the room's link. */
  async play(): Promise<string> {
    await this.page.getByRole("link", { name: title }).click();
    await button(this.page, "Play").click();
    await expect(heading(this.page, "Draw up your squad")).toBeAttached();
    return this.page.url();
  }

  async until(holds: (frame: Frame) => boolean): Promise<Frame> {
    let frame: Frame | undefined;
    const look = async (): Promise<boolean> => {
      frame = await this.page.evaluate(() => window.drawn?.frame);
      return frame !== undefined && holds(frame);
    };
    await expect.poll(look, { message: `${holds}`, intervals: [50] }).toBe(true);
    return frame;
  }

  /** Where on the page a unit is, once it stands still. */
  async find(unit: number): Promise<Vector> {
    const { figures } = await this.until((frame) => fighting(frame) && frame.figures[unit].stride === 1);
    return this.onPage(figures[unit].at);
  }

  /** Once the camera has come to rest. */
  async onPage(place: Vector): Promise<Vector> {
    const look = () =>
      this.page.evaluate(
        (at) =>
          new Promise<Vector>((drawn) =>
            addEventListener("calabash:frame", ({ detail }) => drawn(detail.onPage(at)), { once: true }),
          ),
        place,
      );
    for (let [before, now] = [await look(), await look()]; ; [before, now] = [now, await look()]) {
      if (Math.hypot(now.x - before.x, now.y - before.y) < 0.05) return now;
    }
  }
}

export const fighting = (frame: Frame): boolean => frame.seconds > 0;
export const own = (frame: Frame): Frame["camps"][number] => frame.camps[frame.side];
export const healths = (frame: Frame): number[] => frame.figures.map(({ health }) => health);
