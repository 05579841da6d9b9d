// An open hall, wider than any spell reaches. The hero faces a chest, with an ogre three cells up that one Firebolt kills.

import type { Page } from "@playwright/test";
import type { Box } from "../../../../tests/browser/harness/layout";
import { button } from "../../../../tests/browser/harness/shell";

declare global {
  /** The cells that were outlined in the last frame, by colour. */
  var outlines: Record<string, Box[]>;
  /** The centre of the cell that the hero starts in, and the side of a cell. */
  var startOnScreen: { x: number; y: number; cell: number };
}

export async function openHall(page: Page, url: string): Promise<void> {
  await page.goto(`${url}#/dungeon`);
  await page
    .getByLabel("Open a map")
    .setInputFiles(["Hall.tmx", "content.toml"].map((name) => `games/dungeon/tests/fixtures/Hall/${name}`));
  await button(page, "Play this map").waitFor();
}

/** Notes where the canvas really draws things. It assumes one canvas pixel to a CSS pixel. */
export async function watchOutlines(page: Page): Promise<void> {
  await page.addInitScript(() => {
    // With no graphics card, the scene is drawn off screen.
    const context = OffscreenCanvasRenderingContext2D.prototype;
    const { clip, strokeRect } = context;
    // The scene clips once a frame, with the camera applied.
    context.clip = function () {
      const { a: cell, e, f } = this.getTransform();
      globalThis.startOnScreen = { x: e + 7.5 * cell, y: f + 7.5 * cell, cell };
      globalThis.outlines = {};
      clip.call(this);
    };
    context.strokeRect = function (x, y, width, height) {
      const { a: cell, e, f } = this.getTransform();
      const [left, top] = [e + x * cell, f + y * cell];
      outlines[String(this.strokeStyle)] ??= [];
      outlines[String(this.strokeStyle)].push({
        left,
        top,
        right: left + width * cell,
        bottom: top + height * cell,
      });
      strokeRect.call(this, x, y, width, height);
    };
  });
}

export const outlinedCells = (page: Page, colour: string): Promise<Box[]> =>
  page.evaluate((wanted) => outlines[wanted] ?? [], colour);

/** Taps the cell that is so far from where the hero starts. */
export async function tapCell(page: Page, right: number, down: number): Promise<void> {
  const { x, y, cell } = await page.evaluate(async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return startOnScreen;
  });
  await page.touchscreen.tap(x + right * cell, y + down * cell);
}
