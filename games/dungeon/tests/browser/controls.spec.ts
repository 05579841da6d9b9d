import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, followLink, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desk, fromHero, gallery } from "./field";
import { openHall, tapCell, watchOutlines } from "./hall";

test.use({ launchOptions: withoutGpu });

test("a run is won with the mouse and a changed key, while a friend watches", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor(desk);
  await page.goto(`${host.url}#/dungeon`);
  await page
    .getByLabel("Open a map")
    .setInputFiles(["Gallery.tmx", "content.toml", "art/tiles.png"].map((name) => `${gallery}/${name}`));
  await button(page, "Play this map").click();

  await test.step("the pack", async () => {
    await button(page, "Pack: Katana II").hover();
    await expect(page.getByText("Kills Skeleton in 4 hits")).toBeVisible();
    await button(page, "Pack: Apple").dragTo(button(page, "Weapon: Stick I"));
    await expect(page.getByText("That slot takes another kind of item.")).toBeVisible();
    await button(page, "Pack: Katana II").dragTo(button(page, "Weapon: Stick I"));
    await expect(button(page, "Weapon: Katana II")).toBeVisible();
    await button(page, "Pack: Stick I").click({ button: "right" });
    await expect(page.getByText("You drop Stick I.")).toBeVisible();
    await page.mouse.move(...(await fromHero(page, 0, 0)));
    await expect(page.getByText("Kills Skeleton in 5 hits")).toBeVisible();
  });

  await test.step("another key for waiting", async () => {
    await button(page, "Menu").click();
    await page.getByTitle("Change the key for: Wait", { exact: true }).click();
    await page.keyboard.press("q");
    await button(page, "Back to the game").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.keyboard.press("q");
    await expect(page.getByText("Turn 1")).toBeVisible();
  });

  const friend = await newVisitor(desk);
  await followLink(friend, page.url());
  await expect(friend.getByText("You are watching")).toBeVisible();

  await page.mouse.click(...(await fromHero(page, 3, 0)));
  for (const each of [page, friend]) await expect(each.getByText("Turn 4")).toBeVisible();
  await page.mouse.move(...(await fromHero(page, 4, 0)));
  await expect(page.getByText("2 hits to kill")).toBeVisible();
  await button(page, "Spell: Firebolt").click();
  await page.mouse.click(...(await fromHero(page, 4, 0)));
  for (const each of [page, friend]) await expect(heading(each, "Victory!")).toBeVisible();
  await expect(friend.getByText("your best runs")).toBeHidden();

  await page.getByRole("link", { name: "Choose another run" }).click();
  await expect(page.locator("li.entry", { hasText: "Won" })).toContainText("Gallery");
});

test("today's dungeon has the date in UTC for its seed, and a bad seed is explained", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor({ ...desk, timezoneId: "Asia/Tokyo" });
  await page.clock.setFixedTime("2031-03-04T23:00:00Z");
  await page.goto(`${host.url}#/dungeon`);
  await page.getByLabel("Seed").fill("soon");
  await button(page, "Start a new run").click();
  await expect(page.getByText(/seed.*whole number/i)).toBeVisible();

  const asked = page.waitForRequest(
    (request) => request.method() === "POST" && request.url().endsWith("/rooms"),
  );
  await button(page, "Today's dungeon").click();
  expect((await asked).postDataJSON().options).toEqual({ seed: "20310304", run: "new" });
  await expect(page.getByText("Floor 1 of 3")).toBeVisible();
});

test("a first tap on a mob shows its card and takes no turn, and a second attacks", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    reducedMotion: "reduce",
  });
  await watchOutlines(page);
  await openHall(page, (await startHost()).url);
  await button(page, "Play this map").tap();
  await button(page, "Open").waitFor();
  await tapCell(page, 0, -3);
  await expect(page.getByText("Tap it again to attack.")).toBeVisible();

  // Orders are carried out in order, so the chest opens only if the tap neither turned nor moved the hero.
  await button(page, "Open").tap();
  await expect(page.getByRole("log").getByText("You take Stick I.")).toBeVisible();
  await expect(page.getByText("Turn 0")).toBeAttached();

  await tapCell(page, 0, -3);
  await tapCell(page, 0, -3);
  await expect(page.getByText("Turn 1")).toBeAttached();
});
