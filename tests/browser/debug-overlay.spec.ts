import type { Locator, Page } from "@playwright/test";
import { button } from "./harness/shell";
import { expect, test } from "./harness/test";

const overlayOf = (page: Page): Locator => page.getByRole("complementary", { name: "Performance figures" });
const figure = (page: Page, label: string): Locator => overlayOf(page).locator(`dt:text-is("${label}") + dd`);
const aboveZero = /[1-9]/;

async function play(page: Page, url: string, game: string): Promise<void> {
  await page.goto(`${url}#/${game}`);
  await button(page, "Play").click();
  await page.locator(".match-bar").waitFor();
  await page.locator(".match .centred progress").waitFor({ state: "detached" });
}

for (const game of ["royale", "voxel", "calabash", "dungeon", "towers"]) {
  test(`F3 shows and hides the debug overlay in ${game}`, async ({ startHost, newVisitor }) => {
    const page = await newVisitor();
    await play(page, (await startHost()).url, game);
    await expect(overlayOf(page)).toBeHidden();
    await page.keyboard.press("F3");
    for (const label of ["Frames a second", "Round trip", "Received", "Sent"])
      await expect(figure(page, label), label).toHaveText(aboveZero);
    await expect(figure(page, "Tick on the host")).toHaveText(game === "royale" ? aboveZero : /ms$/);
    await expect(figure(page, "Prediction error")).toHaveCount(["royale", "calabash"].includes(game) ? 1 : 0);
    await expect(overlayOf(page).getByText("Triangles")).toHaveCount(game === "voxel" ? 1 : 0);
    await page.keyboard.press("F3");
    await expect(overlayOf(page)).toBeHidden();
  });
}

test("on a phone the menu turns the debug overlay on, and only then is it downloaded", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const downloads: string[] = [];
  page.on("request", (request) => /\/overlay-.*\.js$/.test(request.url()) && downloads.push(request.url()));
  await play(page, (await startHost()).url, "dungeon");
  await button(page, "Menu").tap();
  expect(downloads).toEqual([]);
  await page.getByRole("checkbox", { name: "Performance figures" }).tap();
  await button(page, "Back to the game").tap();
  await expect(figure(page, "Frames a second")).toHaveText(aboveZero);
  expect(downloads).toHaveLength(1);
});
