// The canvas, by its cells. These assume `desk`, whose reduced motion keeps the camera on the hero.

import type { BrowserContextOptions, Page } from "@playwright/test";

export const desk: BrowserContextOptions = { viewport: { width: 800, height: 620 }, reducedMotion: "reduce" };
export const gallery = "games/dungeon/tests/fixtures/Gallery";

const cell = 32;
const hero = { x: 282, y: 303 };

/** The centre of the cell that is so far from the hero, once the last view has been drawn. */
export async function fromHero(page: Page, right: number, down: number): Promise<[number, number]> {
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  return [hero.x + right * cell, hero.y + down * cell];
}

/** The colours of a cell's four quarters, in reading order: "r", "g", "b", or "-" for any other. */
export async function quartersOf(page: Page, right: number, down: number): Promise<string> {
  const centre = await fromHero(page, right, down);
  return page.locator("canvas.world").evaluate((canvas: HTMLCanvasElement, [x, y]) => {
    const brush = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    brush.drawImage(canvas, 0, 0);
    const colourAt = (across: number, below: number): string => {
      const parts = [...brush.getImageData(x + across, y + below, 1, 1).data.subarray(0, 3)];
      const [first, second] = [...parts].sort((a, b) => b - a);
      return first > 2 * second ? "rgb"[parts.indexOf(first)] : "-";
    };
    return colourAt(-8, -8) + colourAt(8, -8) + colourAt(-8, 8) + colourAt(8, 8);
  }, centre);
}

/** How much of the canvas is brighter than the bedrock. */
export function litShare(page: Page): Promise<number> {
  return page.locator("canvas.world").evaluate((canvas: HTMLCanvasElement) => {
    const brush = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    brush.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(brush.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.filter((pixel) => (pixel & 0xe0e0c0) !== 0).length / pixels.length;
  });
}
