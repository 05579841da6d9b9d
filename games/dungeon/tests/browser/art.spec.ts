import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desk, gallery, litShare, quartersOf } from "./field";

const looks = "games/dungeon/tests/fixtures/Looks";

test.use({ launchOptions: withoutGpu });

async function dropOnPage(page: Page, path: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve(path)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

/** The tile as it is, flipped across, down and diagonally, turned, and under a tinted tile whose top is clear. */
async function expectOwnTiles(page: Page): Promise<void> {
  const tiles = async (): Promise<string[]> =>
    Promise.all([...[-2, -1, 0, 1, 2].map((right) => quartersOf(page, right, -1)), quartersOf(page, 0, 1)]);
  await expect.poll(tiles).toEqual(["rgb-", "gr-b", "b-rg", "rbg-", "br-g", "rggg"]);
}

test("a dropped folder is played and replayed with its own tiles", async ({ startHost, newVisitor }) => {
  const host = await startHost();
  const page = await newVisitor(desk);
  // The page asks for the list of maps as it starts to listen for files.
  const listed = page.waitForResponse(/documents.*tiled-map/);
  await page.goto(`${host.url}#/dungeon`);
  await listed;
  await dropOnPage(page, gallery);
  await button(page, "Play this map").click();
  await expect(page.getByText("Turn 0")).toBeVisible();
  await expectOwnTiles(page);

  for (let turn = 1; turn <= 40; ++turn) {
    await page.keyboard.press("Period");
    if (turn % 10 === 0) await expect(page.getByText(`Turn ${turn}`)).toBeVisible();
  }
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "1"]) await page.keyboard.press(key);
  await expect(heading(page, "Victory!")).toBeVisible();

  // The first segment has the images. It is held back, so that the first to be shown is the second.
  let release = (): void => {};
  const sought = new Promise<void>((done) => {
    release = done;
  });
  await page.route(/api\/replays\/[^/]+\/0$/, (route) => sought.then(() => route.continue()));
  await page.goto(host.url + (await page.getByRole("link", { name: /replay/i }).getAttribute("href")));
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: "Position" }).fill("38");
  release();
  await expect(page.getByText("Turn 38")).toBeVisible();
  await expectOwnTiles(page);
});

test("a map looks as it does in Tiled, or the page says why not", async ({ startHost, newVisitor }) => {
  const host = await startHost();
  const page = await newVisitor(desk);
  const fileOf = (name: string) => ({ name, mimeType: "", buffer: readFileSync(`${looks}/${name}`) });
  const play = async (image: ReturnType<typeof fileOf>): Promise<void> => {
    await page.goto(`${host.url}#/dungeon`);
    await page.getByLabel("Open a map").setInputFiles([fileOf("Looks.tmx"), image]);
    await button(page, "Play this map").click();
  };
  const image = fileOf("tiles.png");
  await play(image);
  // A colour key in an image with gamma, a blend mode, opacity, draw order and a moved wall.
  const tiles = (): Promise<string[]> =>
    Promise.all([-2, -1, 0, 1, 2].map((right) => quartersOf(page, right, -1)));
  await expect.poll(tiles).toEqual(["rrgg", "rrrr", "rrrr", "rbbb", "bbbb"]);

  const pixels = image.buffer.indexOf("IDAT");
  image.buffer.fill(0, pixels, pixels + 20);
  await play(image);
  await expect(page.getByText("cannot draw one of the map's images")).toBeVisible();
});

test("a replay of codec 1 that has no layers is drawn", async ({ startHost, newVisitor }) => {
  const host = await startHost();
  const page = await newVisitor(desk);
  await page.goto(`${host.url}#/replays`);
  await page.getByLabel("Open a file").setInputFiles("games/dungeon/tests/fixtures/codec-1.replay");
  await page.getByRole("slider", { name: "Position" }).fill("96");
  await expect(page.getByText("The recording stops here")).toBeVisible();
  await expect(page.getByText("Floor 1 of 2")).toBeVisible();
  await expect.poll(() => litShare(page)).toBeGreaterThan(0.25);
});
