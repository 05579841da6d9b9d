import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { addPack } from "../../../../tests/browser/harness/packs";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { asVeteran, build, clickTile, desktop, openRoom, purse, remember, straightRoad } from "./board";

test.use({ launchOptions: withoutGpu });

/** Waves wait to be called, and rats linger by the entrance, so a slow page is in time. */
const rules = `
game = "towers"
version = 1
[campaign]
wage = 0
early_bonus = 0
first_rest = 10000
rest = 10000
spells.meteor.cooldown = 5000
enemies.rat = { speed = 1, health = 5, bounty = 1 }
enemies.wolf.speed = 80
[maps.meadow]
waves = ["1 wolf every 1"]
`;

const startOnRoad = (page: Page, url: string, waves: string[]): Promise<string> =>
  openRoom(page, url, {
    name: "Ada",
    map: `${straightRoad}coins: 2000\n${waves.map((wave) => `wave: ${wave}\n`).join("")}`,
    start: true,
    options: { mode: "campaign" },
  });

/** Calls a wave of one rat, and waits for the bounty that `attack` earns. */
async function killRat(page: Page, wave: number, attack: () => Promise<void>): Promise<void> {
  const before = Number(await purse(page).innerText());
  await page.keyboard.press("KeyN");
  await expect(page.getByText(`Wave ${wave} of`)).toBeVisible();
  await attack();
  await expect(purse(page)).toHaveText(`${before + 1}`);
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test("a device, a spell, soldiers, the hero and a branched tower each stop a wave, and the result says so", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor(desktop);
  await asVeteran(page);
  await startOnRoad(page, url, Array(5).fill("1 rat every 1"));
  await button(page, /^Hero:/).click();
  await button(page, "Huntress").click();
  await expect(button(page, "Hero: Huntress, level 1")).toBeVisible();
  await button(page, "Close").click();

  await killRat(page, 1, () => clickTile(page, 0, 2));
  await clickTile(page, 0, 2);
  await expect(page.getByText("That is not ready yet.")).toBeVisible();

  await killRat(page, 2, async () => {
    await button(page, "Meteor").click();
    await clickTile(page, 0, 3);
  });
  await expect(button(page, /^Meteor, ready in \d+ s/)).toBeDisabled();

  await build(page, "Barracks", 1, 4);
  await expect(purse(page)).toHaveText("1922");
  await clickTile(page, 1, 4);
  await button(page, "Rally").click();
  await clickTile(page, 9, 3);
  await expect(page.getByText("That is out of reach.")).toBeVisible();
  await killRat(page, 3, () => clickTile(page, 0, 3));
  await clickTile(page, 1, 4);
  await button(page, /^Sell/).click();
  await expect(purse(page)).toHaveText("1979");

  await killRat(page, 4, async () => {
    await button(page, /^Hero:/).click();
    await clickTile(page, 1, 3);
  });
  await button(page, "Rain of arrows").click();
  await expect(button(page, /^Rain of arrows, ready in/)).toBeVisible();

  await build(page, "Archer", 1, 2);
  await expect(purse(page)).toHaveText("1910");
  await clickTile(page, 1, 2);
  for (const level of [2, 3]) {
    await button(page, /^Upgrade/).click();
    await expect(page.getByText(`Archer, level ${level}`)).toBeVisible();
  }
  await expect(button(page, /^Volley/)).toContainText("Arrows glance on");
  await button(page, /^Venom/).click();
  await expect(button(page, /^Volley/)).toBeHidden();
  await button(page, /^Call/).click();

  await expect(heading(page, "Victory!")).toBeVisible();
  await expect(page.getByRole("table", { name: "Towers" })).toContainText("Venom");
  await expect(page.getByRole("table", { name: "Players" })).toContainText(
    /hero’s kills \d · spells’ kills \d/,
  );
});

test("the keys alone aim a spell, a rally point and the hero", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor(desktop);
  await asVeteran(page);
  await startOnRoad(page, url, Array(4).fill("1 rat every 1"));
  await expect(purse(page)).toHaveText("2000");
  await page.mouse.move(0, 0);

  await killRat(page, 1, () => press(page, "KeyQ", ...Array(8).fill("ArrowLeft"), "Space"));
  await killRat(page, 2, () => press(page, "KeyH", "Digit3", "Space"));
  await expect(button(page, /^Hero: Sorcerer/)).toBeVisible();

  await press(page, "ArrowDown", "Digit7", "Space");
  await expect(purse(page)).toHaveText("1922");
  await press(page, "Space", "KeyR");
  await expect(page.getByText("Rally point")).toBeVisible();
  await press(page, "ArrowUp", "Space", "KeyW", "Space");
  await expect(button(page, /^Militia, ready in/)).toBeVisible();
  await expect(button(page, /^Archer,/)).toBeVisible();
});

test("a card introduces an enemy once, and the next wave's preview opens it again", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor(desktop);
  await page.addInitScript(() => {
    if (location.host) localStorage["parlor.towers.learnt"] ??= '["build"]';
  });
  await startOnRoad(page, url, ["1 shade every 1"]);
  const card = page.getByRole("region", { name: "Shade" });
  await expect(card).toContainText(/New.*Stealthy A beacon/);
  await button(card, "Got it").click();
  await expect(card).toBeHidden();
  await page.reload();
  await expect(purse(page)).toBeVisible();
  await expect(card).toBeHidden();
  await page.getByTitle("Next wave", { exact: true }).click();
  await expect(card).toContainText("Stealthy");
});

for (const resumed of [false, true]) {
  test(`the next map keeps the difficulty and the pack${resumed ? " of a resumed game" : ""}`, async ({
    startHost,
    newVisitor,
  }) => {
    const { url } = await startHost();
    const page = await newVisitor(desktop);
    await remember(page, ["build", "wolf"]);
    await page.goto(`${url}#/towers`);
    await addPack(page, `${rules}[campaign.towers.coil]\nbased_on = "cannon"\nname = "Storm coil"`);
    await page.goto(`${url}#/towers/level/meadow`);
    await page.getByRole("radio", { name: "Hard" }).click();
    await button(page, "Defend").click();
    if (resumed) {
      const before = await purse(page).innerText();
      await build(page, "Archer", 3, 2);
      await expect(purse(page)).not.toHaveText(before);
      await button(page, "Menu").click();
      await page.getByRole("link", { name: /^Leave/ }).click();
      await page.getByRole("link", { name: "Tower Defense" }).click();
      await button(page, "Resume Clover Meadow").click();
      await button(page, "Go on").click();
    }
    await button(page, "4×").click();
    await button(page, /^Call/).click();
    await button(page, "Next map").click();
    await expect(page.locator(".caption")).toContainText("Old Orchard · Hard");
    await expect(button(page, /^Storm coil,/)).toBeVisible();
  });
}
