// Builds through a page as a person does: it looks at each frame that is drawn, and works the real controls.

import type { BrowserContextOptions, Page } from "@playwright/test";
import { button } from "../../../../tests/browser/harness/shell";
import type { Frame } from "../../web/client";

const patienceMs = 60_000;

/** A short view, which a browser with no graphics card can draw in good time. */
export function nearSighted(url: string, { horizon = false } = {}): BrowserContextOptions {
  const localStorage = [
    { name: "parlor.voxel.viewDistance", value: "2" },
    { name: "parlor.voxel.horizon", value: String(horizon) },
  ];
  return { storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] } };
}

/** A rules file. Whoever comes after that many players watches. */
export const seatsFor = (players: number): string =>
  `game = "voxel"\nversion = 1\nworld = { max_players = ${players} }\n`;

export async function createWorld(page: Page, name: string): Promise<void> {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Flat land").check();
  await button(page, "Create").click();
  await button(page, `Play ${name}`).waitFor();
}

/** Makes a flat world, opens it and takes the pointer. */
export async function enterFlatWorld(page: Page, url: string): Promise<Builder> {
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play Flat").click();
  const builder = new Builder(page);
  await builder.takePointer();
  return builder;
}

export class Builder {
  constructor(readonly page: Page) {}

  async until(holds: (frame: Frame) => unknown, meanwhile?: (frame: Frame) => unknown): Promise<Frame> {
    for (const deadline = Date.now() + patienceMs; ; ) {
      const frame = await this.page.evaluate(
        () =>
          new Promise<Frame>((drawn) =>
            addEventListener("voxel:frame", ({ detail }) => drawn(detail), { once: true }),
          ),
      );
      if (holds(frame)) return frame;
      if (Date.now() > deadline) throw new Error(`never saw ${holds} in ${JSON.stringify(frame)}`);
      await meanwhile?.(frame);
    }
  }

  async takePointer(): Promise<void> {
    const invitation = this.page.getByText("Click to play");
    await invitation.waitFor();
    await this.page.mouse.click(240, 60);
    await invitation.waitFor({ state: "hidden" });
  }

  /** In degrees. A locked pointer's moves cannot be made through Playwright's mouse, which has only places. */
  async lookDown(degrees: number): Promise<void> {
    const move = (movementY: number) => dispatchEvent(new MouseEvent("mousemove", { movementY }));
    const off = ({ pitch }: Frame): number => degrees + (pitch * 180) / Math.PI;
    await this.until(
      (frame) => Math.abs(off(frame)) < 1,
      (frame) => this.page.evaluate(move, 7 * off(frame)),
    );
  }

  /** Presses and lets go at once, so that it does not repeat however slow the page is. */
  async click(which: "left" | "middle" | "right"): Promise<void> {
    await Promise.all([this.page.mouse.down({ button: which }), this.page.mouse.up({ button: which })]);
  }

  async takeOff(): Promise<void> {
    // In one go, so that a slow page cannot put a frame between the two.
    await this.page.evaluate(() => {
      for (const type of ["keydown", "keyup", "keydown", "keyup"])
        dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
    });
  }

  /** Marks the ground from near the feet to a few blocks ahead: 1 × 1 × 4 on flat land. */
  async markStrip(): Promise<void> {
    for (const [marked, degrees] of [50, 20].entries()) {
      await this.lookDown(degrees);
      await this.page.keyboard.press("b");
      await this.until(({ hud }) => hud.corners === marked + 1);
    }
  }

  /** Closes the panel that is open, and waits until the mouse turns the view again. */
  async closePanel(): Promise<void> {
    await button(this.page.getByRole("dialog"), "Close").last().click();
    await this.hasPointer();
  }

  async hasPointer(): Promise<void> {
    await this.page.waitForFunction(() => document.pointerLockElement !== null);
  }

  drop(name: string, content: Uint8Array): Promise<void> {
    const send = ({ file, bytes }): void => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], file));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    };
    return this.page.evaluate(send, { file: name, bytes: [...content] });
  }

  sees(block: string): Promise<Frame> {
    return this.until(({ stats }) => stats.aimedAt.startsWith(block));
  }
}
