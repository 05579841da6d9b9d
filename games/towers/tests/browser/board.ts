// What a player does on the board.

import type { Locator, Page } from "@playwright/test";
import { Caller } from "../../../../tests/browser/harness/api";
import { arrive, button } from "../../../../tests/browser/harness/shell";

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

/** On an upright phone, which shows the board on its side. */
export async function tapTile(page: Page, column: number, row: number): Promise<void> {
  const board = page.locator(".board");
  await board.tap({ position: await spot(board, 6 - row, column, { columns: 7, rows: 14 }) });
}

export async function build(page: Page, tower: string, column: number, row: number): Promise<void> {
  await button(page, new RegExp(`^${tower},`)).click();
  await clickTile(page, column, row);
}

export const purse = (page: Page): Locator => page.getByRole("status", { name: "Coins" });

/** The page's browser has had these hints, and met these enemies. */
export async function remember(page: Page, lessons: string[]): Promise<void> {
  await page.addInitScript(
    (learnt) => location.host && localStorage.setItem("parlor.towers.learnt", learnt),
    JSON.stringify(lessons),
  );
}

/** A newcomer's first game of Classic would begin paused. */
export const asVeteran = (page: Page): Promise<void> => remember(page, ["build"]);

/** A straight road along row 3, with a powder keg above its first tile. A test's waves follow it, so none is left to chance. */
export const straightRoad = `# Straight
0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0
20 0 0 0 0 0 0 0 0 0 0 0 0 0
3 3 3 3 3 3 3 3 3 3 3 3 3 7
0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0
`;

/** Names the page's visitor, and takes them to a new room on a map file. Returns the room's link. */
export async function openRoom(
  page: Page,
  url: string,
  { name, map, ...room }: { name: string; map: string; start: boolean; options: object },
): Promise<string> {
  await arrive(page, url, name);
  const token = await page.evaluate(() => JSON.parse(localStorage.getItem("parlor.token") ?? ""));
  const uploaded = await fetch(`${url}api/documents?game=towers&kind=tower-map`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: map,
  });
  const { id } = await uploaded.json();
  const { code } = await new Caller(url, token).ask("POST", "rooms", {
    game: "towers",
    document: id,
    ...room,
  });
  const link = `${url}#/room/${code}`;
  await page.goto(link);
  return link;
}
