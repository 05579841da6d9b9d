import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, fixOptions, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";

test.use({ launchOptions: withoutGpu });

test("@quick @wine a friend follows a map's link, loots, equips, fights, reloads, wins and watches it again", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const maker = await newVisitor();
  await maker.goto(`${host.url}#/dungeon`);
  await maker.getByLabel("Open a map").setInputFiles("games/dungeon/tests/fixtures/Den.tmx");
  await expect(heading(maker, "Den")).toBeVisible();
  const link = maker.url();
  await maker.close();

  const page = await newVisitor({ viewport: { width: 800, height: 620 } });
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto(link);
  await button(page, "Play this map").click();
  await expect(page.getByText("1 boss left")).toBeVisible();
  await press("ArrowRight", "e", "ArrowRight", "e");
  await button(page, "Pack: Excalibur IV").click();
  await button(page, "Weapon: Stick I").click();
  await expect(button(page, "Weapon: Excalibur IV")).toBeVisible();
  await press("x", "x", "Space");
  await expect(page.getByText("You hit Ogre for 7.")).toBeVisible();
  await expect(page.getByText("An enemy is in sight.")).toHaveCount(1);

  await page.reload();
  await expect(page.getByText("Turn 2")).toBeVisible();
  await expect(button(page, "Pack: Stick I")).toBeVisible();
  await press("Space", "Space", "Space");
  await expect(heading(page, "Victory!")).toBeVisible();
  await expect(page.getByText("Number 1 among your best runs")).toBeVisible();

  await page.goto(host.url + (await page.getByRole("link", { name: /replay/i }).getAttribute("href")));
  await expect(page.getByText("Cleared")).toBeVisible();
});

test("on a phone, a run is played by touch and continued from the game's page", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await fixOptions(page, { seed: 3 });
  await page.goto(`${host.url}#/dungeon`);
  await button(page, "Play").tap();
  await button(page, "Open").tap();
  const weapon = button(page, /^Weapon: .* I$/);
  await weapon.tap();
  await expect(weapon).toHaveAttribute("aria-pressed", "true");
  await expect(weapon).not.toBeFocused();

  await page.goto(`${host.url}#/dungeon`);
  await expect(button(page, /^Resume Dungeon/)).toBeVisible();
  await button(page, "Play").tap();
  await expect(weapon).toBeVisible();
});
