import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { SmallDisk } from "../../../../tests/browser/harness/small-disk";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desk } from "./field";

test.use({ launchOptions: withoutGpu });

const turn = (page: Page, number: number) => page.getByText(`Turn ${number}`, { exact: true });

async function waitUntilTurn(page: Page, from: number, last: number): Promise<void> {
  await expect(turn(page, from)).toBeVisible();
  for (let next = from + 1; next <= last; ++next) {
    await page.keyboard.press("Period");
    await expect(turn(page, next)).toBeVisible();
  }
}

async function startSeeded(page: Page, url: string): Promise<void> {
  await page.goto(`${url}#/dungeon`);
  await page.getByLabel("Seed").fill("3");
  await button(page, "Start a new run").click();
}

test("two tabs share one run, a page opened before it existed asks, and what it replaced comes back", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const first = await newVisitor(desk);
  await first.goto(`${url}#/dungeon`);
  await expect(button(first, /^Change your name/)).toBeVisible();
  const [second, old] = [await first.context().newPage(), await first.context().newPage()];
  for (const tab of [second, old]) await tab.goto(`${url}#/dungeon`);

  await startSeeded(first, url);
  await waitUntilTurn(first, 0, 4);
  await button(second, "Play").click();
  await waitUntilTurn(second, 4, 5);
  expect(second.url()).toBe(first.url());
  await expect(heading(first, "You are playing somewhere else")).toBeVisible();

  await button(old, "Today's dungeon").click();
  await expect(heading(old, "This game is open in another room")).toBeVisible();
  await button(old, "Start over").click();
  await expect(turn(old, 0)).toBeVisible();
  await expect(heading(second, "The game has moved")).toBeVisible();

  await old.goto(`${url}#/dungeon`);
  await old.getByText("1 replaced save").click();
  await button(old, "Bring back Dungeon 3").click();
  await button(old, "Bring it back").click();
  await expect(button(old, "Resume Dungeon 3")).toBeVisible();
  await button(old, "Start a new run").click();
  await expect(old.getByRole("dialog")).toContainText("Floor 1 · turn 5");
  await button(old, "Continue it").click();
  await expect(turn(old, 5)).toBeVisible();
});

test("@wine an open tab returns to its run after a stop, and after a kill", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor(desk);
  await startSeeded(page, host.url);
  await waitUntilTurn(page, 0, 2);
  await host.stop();
  await expect(heading(page, "The host has stopped")).toBeVisible();

  const again = await startHost({ port: host.port });
  await waitUntilTurn(page, 2, 3);
  const other = await page.context().newPage();
  await expect(async () => {
    await other.goto(`${host.url}?fresh=${Date.now()}#/dungeon`);
    await expect(other.getByText("Floor 1 · turn 3")).toBeVisible({ timeout: 2000 });
  }).toPass();
  await other.close();
  await again.kill();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await startHost({ port: host.port });
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await waitUntilTurn(page, 3, 4);
});

test("on a full disk the player is told, and the run is saved once there is room", async ({
  startHost,
  newVisitor,
}) => {
  const disk = await SmallDisk.mount(16);
  const { url } = await startHost(disk.settings);
  const page = await newVisitor(desk);
  await startSeeded(page, url);
  await expect(turn(page, 0)).toBeVisible();
  disk.fill();
  await waitUntilTurn(page, 0, 2);
  await expect(page.getByRole("alert")).toContainText("Not saved");
  disk.empty();
  await expect(page.getByRole("alert")).toBeHidden();
  await page.goto(`${url}#/dungeon`);
  await expect(page.getByText("Floor 1 · turn 2")).toBeVisible();
  disk.unmount();
});
