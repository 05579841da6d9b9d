// What friends do in one world: its lasting link, plots, history, signs, the map and Build Battle.

import type { Page } from "@playwright/test";
import { arrive, button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, createWorld, nearSighted } from "./builder";

async function ownWorld(page: Page, url: string): Promise<Builder> {
  await arrive(page, url, "Ada");
  await page.getByRole("link", { name: "Cybrion" }).click();
  await createWorld(page, "Flat");
  await button(page, "Play Flat").click();
  const ada = new Builder(page);
  await ada.takePointer();
  return ada;
}

async function visit(page: Page, link: string): Promise<Builder> {
  await arrive(page, new URL("/", link).href, "Bea");
  await page.goto(link);
  const bea = new Builder(page);
  await bea.takePointer();
  return bea;
}

test("a lasting link opens a world without its owner after a restart, and she rolls back what was done", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const ada = await ownWorld(await newVisitor(nearSighted(host.url)), host.url);
  await ada.page.keyboard.press("t");
  await button(ada.page, "Lasting link").click();
  const [made] = await Promise.all([
    ada.page.waitForResponse(
      (answer) => answer.url().endsWith("/link") && answer.request().method() === "POST",
    ),
    button(ada.page, "Make a link").click(),
  ]);
  const link = `${host.url}#/world/${(await made.json()).link}`;
  await ada.page.goto("about:blank");
  await host.kill();
  await startHost({ port: host.port });

  const bea = await visit(await newVisitor(nearSighted(host.url)), link);
  await bea.markStrip();
  await bea.page.keyboard.press("Digit5");
  await bea.page.keyboard.press("f");
  await bea.sees("glass");

  await ada.page.goto(link);
  await ada.takePointer();
  await ada.lookDown(35);
  await ada.sees("glass");
  await ada.page.keyboard.press("j");
  await expect(ada.page.getByText("Bea placed: Glass")).toBeVisible();
  await ada.page.getByLabel("Whose changes").selectOption("Bea");
  await button(ada.page, "Preview").click();
  await expect(ada.page.getByText("Blocks that would change: 4")).toBeVisible();
  await ada.page.keyboard.press("j");
  await button(ada.page, "Roll back").click();
  await bea.sees("soil[type=grass]");
  await ada.hasPointer();
  await ada.page.keyboard.press("z");
  await bea.sees("glass");

  await ada.page.keyboard.press("t");
  await button(ada.page, "Lasting link").click();
  await button(ada.page, "Shut").click();
  await button(ada.page.locator("dialog").last(), "Shut").click();
  await button(ada.page, "Make a link").waitFor();
  await bea.page.reload();
  await expect(bea.page.getByText("Its owner has renewed or shut this link")).toBeVisible();
});

test("@full a plot keeps a friend out until she is invited, and she finds a waypoint and a sign", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const ada = await ownWorld(await newVisitor(nearSighted(url)), url);
  const bea = await visit(await newVisitor(nearSighted(url)), ada.page.url());
  await ada.markStrip();
  await ada.page.keyboard.press("p");
  await button(ada.page, "Claim the marked box").click();
  await bea.lookDown(35);
  await button(ada.page, "Who may build here").click();
  await bea.click("left");
  await expect(bea.page.getByText("That is somebody’s plot")).toBeVisible();
  await ada.page.getByRole("dialog", { name: "Who may build here" }).getByLabel("Bea").check();
  await button(ada.page.locator("dialog").last(), "Close").click();
  await ada.closePanel();
  await bea.until(
    ({ stats }) => stats.aimedAt !== "soil[type=grass]",
    () => bea.click("right"),
  );

  await ada.page.keyboard.press("t");
  await ada.page.getByLabel("Teleport to").fill("500 500");
  await button(ada.page, "Go").click();
  await ada.until(({ stats, hud }) => hud.arrived && stats.feet.x === 500.5);
  await ada.page.keyboard.press("e");
  await ada.page.getByRole("searchbox").fill("sign");
  await ada.page.keyboard.press("Enter");
  await button(ada.page, "Slot 1: Sign").waitFor();
  await ada.hasPointer();
  await ada.sees("soil");
  await ada.click("right");
  await ada.page.getByLabel("What it says").fill("<b>Привет</b>");
  await button(ada.page, "Save").click();
  await ada.hasPointer();
  await ada.page.keyboard.press("m");
  await ada.page.getByLabel("Name this place").fill("Harbour");
  await button(ada.page, "Add").click();

  await bea.page.keyboard.press("m");
  await button(bea.page.getByRole("listitem").filter({ hasText: "Harbour" }), "Go to").click();
  await bea.hasPointer();
  await bea.until(({ stats, hud }) => hud.arrived && stats.feet.x === 500.5);
  await bea.lookDown(18);
  await bea.sees("sign");
  await bea.click("right");
  await expect(bea.page.getByLabel("What it says")).toHaveValue("<b>Привет</b>");
});

test("a Build Battle is built, toured and voted on, scores in the standings, and a build is kept", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: 'game = "voxel"\nversion = 1\nbattle = { gathering = 3 }\n' });
  const ada = await ownWorld(await newVisitor(nearSighted(url)), url);
  const bea = await visit(await newVisitor(nearSighted(url)), ada.page.url());
  await ada.page.keyboard.press("g");
  await ada.page.getByLabel("Theme").fill("A teapot");
  await button(ada.page, "Start").click();
  for (const one of [ada, bea]) await one.until(({ stats, hud }) => hud.arrived && stats.feet.y > 300);
  await expect(bea.page.locator(".battle-note")).toContainText("A teapot");
  await bea.lookDown(35);
  await bea.page.keyboard.press("Digit5");
  await bea.click("right");
  await bea.sees("glass");
  for (const { page } of [ada, bea]) {
    await page.keyboard.press("g");
    await button(page, "I am done").click();
  }
  for (const [voter, stars] of [
    [bea, 2],
    [ada, 5],
  ] as const) {
    await button(voter.page, "Give 1 of 5").waitFor();
    await voter.page.keyboard.press(`Digit${stars}`);
  }
  const winner = ada.page.getByRole("dialog").getByRole("listitem").first();
  await expect(winner).toContainText("Bea5.0 of 5 stars");
  await button(winner, "Keep").click();
  await expect(ada.page.getByText("“A teapot · Bea” is among your clips")).toBeVisible();
  await button(ada.page, "Back to the world").click();
  await ada.until(({ stats }) => stats.feet.y === 0);

  await ada.hasPointer();
  await ada.page.evaluate(() => document.exitPointerLock());
  await button(ada.page, "Standings").click();
  await expect(ada.page.getByRole("table", { name: "Standings" }).getByRole("row").nth(1)).toContainText(
    "Bea",
  );
});
