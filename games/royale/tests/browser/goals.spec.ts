import { Life } from "#generated/royale_generated";
import { arrive, button, fillSetting, heading, makeRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { other, Pilot } from "./pilot";

const header = 'game = "royale"\nversion = 1\n';

test("a newcomer is offered the practice range, and shoots a dummy there", async ({ startHost, newVisitor }) => {
  const rules = `${header}player = { pickup_reach = 300, health = 10 }
goals.practice = { time = 20, loot = ["sniper"] }`;
  const pilot = new Pilot(await newVisitor());
  const { page } = pilot;
  await page.goto(`${(await startHost({ rules })).url}#/royale`);
  await expect(page.getByText("New here?")).toBeVisible();
  await button(page, "Practice range").click();
  await expect(page.getByText("Pick up a gun")).toBeVisible();
  await pilot.pickUpGun();
  await page.mouse.down();
  await pilot.until(
    ({ hud }) => hud.kills > 0,
    (frame) => other(frame) && pilot.aimAt(frame, other(frame)),
  );
  await page.mouse.up();
  await expect(heading(page, "Ready for the island")).toBeVisible();
});

test("a deathmatch has respawns and scores, and ends with a summary and a kill-cam", async ({ startHost, newVisitor }) => {
  const rules = `${header}player.health = 10
goals = { shield_time = 0, deathmatch = { score = 12, respawn_time = 2, reveal_time = 1 } }`;
  const pilot = new Pilot(await newVisitor({ viewport: { width: 800, height: 600 } }));
  const { page } = pilot;
  await arrive(page, (await startHost({ rules })).url, "Ada");
  await makeRoom(page);
  await page.getByRole("radio", { name: "Deathmatch" }).click();
  await expect(page.getByRole("radio", { name: "Classic" })).toBeHidden();
  await fillSetting(page, "Players", "4");
  await fillSetting(page, "Map seed", "1");
  await button(page, "Start").click();

  await expect(page.getByText("First to 12")).toBeVisible();
  await expect(page.getByText(/^Back in/)).toBeVisible();
  await pilot.until(({ hud }) => hud.life === Life.Standing);
  await expect(page.getByRole("list", { name: "Scores" })).toContainText("Ada");
  await pilot.until(({ hud }) => hud.result);
  await expect(heading(page, "Not this time")).toBeVisible();
  await expect(page.getByRole("img", { name: "The way you went" })).toBeVisible();
  await button(page, "Kill-cam").click();
  const { figures } = await pilot.until(({ hud }) => hud.killer);
  expect(figures.length).toBeLessThanOrEqual(2);
  await expect(page.getByText(/^As .* saw it$/)).toBeVisible();
  await expect(heading(page, "Not this time")).toBeVisible();
});
