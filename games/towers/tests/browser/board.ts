// What a player does on the board.

import type { Locator, Page } from "@playwright/test";
import { button } from "../../../../tests/browser/harness/shell";

export const title = "Tower Defense";
export const desktop = { viewport: { width: 900, height: 560 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Where a tile is, within the element that shows the whole board unturned. */
export function tileCentre(
  { width = 0, height = 0 },
  column: number,
  row: number,
  { columns = 14, rows = 7 } = {},
): { x: number; y: number } {
  const scale = Math.min(width / (columns * 80 + 16), height / (rows * 80 + 48));
  return {
    x: width / 2 + (column + 0.5 - columns / 2) * 80 * scale,
    y: height / 2 + ((row + 0.5 - rows / 2) * 80 + 10) * scale,
  };
}

export async function spot(
  board: Locator,
  column: number,
  row: number,
  size?: { columns?: number; rows?: number },
): Promise<{ x: number; y: number }> {
  return tileCentre((await board.boundingBox()) ?? {}, column, row, size);
}

export async function clickTile(page: Page, column: number, row: number): Promise<void> {
  const board = page.locator(".board");
  await board.click({ position: await spot(board, column, row) });
}

export async function build(page: Page, tower: string, column: number, row: number): Promise<void> {
  await button(page, new RegExp(`^${tower},`)).click();
  await clickTile(page, column, row);
}

export const purse = (page: Page): Locator => page.getByRole("status", { name: "Coins" });

/** A newcomer's first game of Classic would begin paused. */
export async function asVeteran(page: Page): Promise<void> {
  await page.addInitScript(() => location.host && localStorage.setItem("parlor.towers.learnt", '["build"]'));
}
