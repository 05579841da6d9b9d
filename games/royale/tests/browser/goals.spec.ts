import { Life } from "#generated/royale_generated";
import { button, fixOptions, heading, joinRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { openArena } from "./arena";
import { other, Pilot } from "./pilot";
import { distance } from "./route";

const header = 'game = "royale"\nversion = 1\n';

test("a newcomer is offered the practice range, and shoots a dummy there", async ({
  startHost,
  newVisitor,
}) => {
  // Open ground, and a gun that hits everything in front of it. No option fixes where the gun lies, so all of
  // `start_reach` is within reach.
  const rules = `${header}player = { pickup_reach = 300, health = 10 }
loot.start_reach = 150
modern = { island = false, lands = ["town"], rivers = 0 }
lands.town = { obstacles_per_100_tiles = 0, buildings_per_100_tiles = 0 }
bullets.speed = 20000
weapons.sniper = { spread = 180, pellets = 20, fire_time = 0.05, magazine = 999 }
goals.practice = { time = 20, loot = ["sniper"] }`;
  const pilot = new Pilot(await newVisitor());
  const { page } = pilot;
  await fixOptions(page, { map_seed: 1 });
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

test("a deathmatch has respawns and scores, and ends with a summary and a kill-cam", async ({
  startHost,
  newVisitor,
}) => {
  // Open ground, and a gun that hits everything in front of it.
  const rules = `${header}modern = { island = false, lands = ["town"], rivers = 0 }
lands.town = { obstacles_per_100_tiles = 0, buildings_per_100_tiles = 0 }
bullets.speed = 20000
weapons.rifle = { range = 6000, spread = 180, pellets = 20, fire_time = 0.05, body_damage = 200, head_damage = 200, magazine = 999 }
[goals]
guns = { common_guns = 0, uncommon_guns = 0, rare_guns = 0, rifle = 1 }
deathmatch = { score = 2, respawn_time = 4 }`;
  const [ada, bea] = [
    new Pilot(await newVisitor({ viewport: { width: 800, height: 600 } })),
    new Pilot(await newVisitor()),
  ];
  const { page } = ada;
  const link = await openArena(page, (await startHost({ rules })).url, "Ada");
  await page.getByRole("radio", { name: "Deathmatch" }).click();
  await expect(page.getByRole("radio", { name: "Classic" })).toBeHidden();
  await joinRoom(bea.page, link, "Bea");
  await button(page, "Start").click();
  await expect(page.getByText("First to 2")).toBeVisible();

  const shootAda = async (): Promise<void> => {
    const { eye } = await ada.until(({ hud }) => hud.life === Life.Standing);
    await bea.aimAt(await bea.look(), eye);
    await bea.page.mouse.down();
    await ada.until(({ hud }) => hud.life === Life.Dead);
    await bea.page.mouse.up();
  };
  await shootAda();
  await expect(page.getByText(/^Back in/)).toBeVisible();
  await expect(page.getByRole("list", { name: "Scores" })).toHaveText("1Bea12Ada0");
  await shootAda();

  await expect(heading(bea.page, "You won!")).toBeVisible();
  await expect(page.getByRole("img", { name: "The way you went" })).toBeVisible();
  await button(page, "Kill-cam").click();
  await expect(page.getByText("As Bea saw it")).toBeVisible();
  const { eye } = await ada.until(({ hud }) => hud.killer === "Bea");
  expect(distance(eye, (await bea.look()).eye)).toBeLessThan(2);
  await expect(heading(page, "Not this time")).toBeVisible();
});
