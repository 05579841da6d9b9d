import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { arrive, button, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { asVeteran, build, desktop, purse, title } from "./board";

test.use({ launchOptions: withoutGpu });

/** Columns and rows. ../balance_test.cpp shows that this plan wins, even if each purchase is 45 steps late. */
const posts = [
  [5, 2],
  [6, 2],
  [8, 5],
  [9, 5],
  [8, 4],
  [9, 4],
  [9, 3],
  [11, 3],
  [8, 3],
  [11, 4],
  [6, 3],
  [12, 3],
];

/** The page itself presses Pause, as this process may be slow to see the coins. */
async function pauseAt(page: Page, coins: number): Promise<void> {
  await page.waitForFunction((wanted) => {
    const pause = document.querySelector<HTMLElement>('[aria-label="Pause"]');
    if (!pause || Number(document.querySelector(".purse")?.textContent) < wanted) return false;
    pause.click();
    return true;
  }, coins);
  await expect(button(page, "Go on")).toBeVisible();
}

test("the whole of Classic is won at speed by income first, and its score outlasts a restart @full", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor(desktop);
  await asVeteran(page);
  await arrive(page, host.url, "Ada");
  await page.getByRole("link", { name: title }).click();
  await button(page, "Play").click();
  await pauseAt(page, 300);
  await expect(page.getByText("50 enemies left")).toBeVisible();
  await button(page, "4×").click();

  const buy = async (tower: string, column: number, row: number): Promise<void> => {
    const before = await purse(page).innerText();
    await build(page, tower, column, row);
    await expect(purse(page)).not.toHaveText(before);
  };
  for (let mine = 0; mine < 6; ++mine) await buy("Gold mine", mine % 4, 1 + Math.floor(mine / 4));
  for (const [column = 0, row = 0] of posts) {
    if (Number(await purse(page).innerText()) < 100) {
      await button(page, "Go on").click();
      await expect(button(page, "Go on")).toBeHidden();
      await pauseAt(page, 100);
    }
    await buy("Archer", column, row);
  }
  await button(page, "Go on").click();
  await expect(heading(page, "Victory!")).toBeVisible();
  const score = await page.locator(".ending dd").first().innerText();

  await page.goto("about:blank");
  await host.stop();
  await startHost({ port: host.port });
  await page.goto(`${host.url}#/towers`);
  await button(page, "Scores").click();
  await expect(page.getByRole("row")).toHaveText([`1AdaWon${score}`]);
});
