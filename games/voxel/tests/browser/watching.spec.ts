import { arrive, button, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, createWorld, nearSighted, seatsFor } from "./builder";

test("a visitor with no seat watches the builder, and controls nothing", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: seatsFor(1) });
  const ada = new Builder(await newVisitor(nearSighted(url)));
  await arrive(ada.page, url, "Ada");
  await ada.page.getByRole("link", { name: "Cybrion" }).click();
  await createWorld(ada.page, "Flat");
  await button(ada.page, "Play Flat").click();
  await ada.takePointer();

  const page = await newVisitor({ ...nearSighted(url), reducedMotion: "reduce" });
  const watcher = new Builder(page);
  await followLink(page, ada.page.url());
  await expect(page.getByText("Watching Ada")).toBeVisible();
  const first = await watcher.until(({ hud }) => hud.arrived);
  await page.mouse.click(240, 100);
  await page.keyboard.press("t");
  await button(page, "Menu").click();
  await page.keyboard.press("Escape");

  await ada.lookDown(35);
  await ada.click("right");
  const { eye, yaw, stats } = await watcher.until(({ stats }) => stats.editedChunks > 0);
  expect(eye.y).toBeGreaterThan(3);
  expect(eye.z).toBeLessThan(-3);
  expect(yaw, "there is no orbit").toBe(first.yaw);
  expect(stats.aimedAt).toBe("");
  await expect(page.locator(".hotbar, .crosshair, .click-to-play, dialog")).toHaveCount(0);
  expect(await page.evaluate(() => document.pointerLockElement)).toBeNull();
  await ada.until(({ avatars, hud }) => avatars.length === 0 && hud.people.length === 1);

  await ada.page.close();
  await expect(page.getByText("Waiting for builders")).toBeVisible();
});
