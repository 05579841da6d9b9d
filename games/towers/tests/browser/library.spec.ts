import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { button, heading } from "../../../../tests/browser/harness/shell";

test.use({ launchOptions: withoutGpu });

/** The meadow is won in a moment, with three stars, whatever becomes of its one rat. */
const rules = `
game = "towers"
version = 1
campaign = { step_ms = 4, first_rest = 1 }
maps.meadow.waves = ["1 rat every 1"]
[upgrades]
damage = [{ stars = 1, amount = 5 }, { stars = 2, amount = 10 }, { stars = 3, amount = 15 }]
range = [{ stars = 3, amount = 5 }]
`;

const closeDialog = (page: Page): Promise<void> => page.keyboard.press("Escape");
const markers = (page: Page) => page.getByRole("navigation", { name: "World map" }).getByRole("link");

/** Presses a button that opens a room, and gives what the page asked the host for. */
async function roomAskedBy(page: Page, name: string): Promise<unknown> {
  const asking = page.waitForResponse("**/api/rooms");
  await button(page.getByRole("dialog").last(), name).tap();
  const answer = await asking;
  expect(answer.ok()).toBe(true);
  await page.waitForURL(/#\/room\//);
  return answer.request().postDataJSON();
}

test("stars from a win on hard buy upgrades, which last and can be reassigned", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
  await page.goto(`${url}#/towers`);
  await markers(page).first().tap();
  await page.getByRole("radio", { name: "Hard" }).tap();
  await button(page, "Defend").tap();
  await expect(heading(page, "Victory!")).toBeVisible();

  await page.goto(`${url}#/towers`);
  await expect(markers(page).first()).toHaveAccessibleName("Clover Meadow, 3 stars, Won on hard");
  await expect(markers(page).nth(1)).toHaveAttribute("aria-current", "step");
  await button(page, "Scores").tap();
  await expect(page.getByRole("table")).toHaveAccessibleName(/^Campaign · Clover Meadow · Hard/);
  await closeDialog(page);

  const purse = page.getByRole("dialog").getByRole("status");
  const card = (place: number) => page.getByRole("dialog").getByRole("listitem").nth(place);
  const expectRanks = async (...ranks: number[]): Promise<void> => {
    for (const [place, rank] of ranks.entries())
      await expect(card(place).getByRole("img", { name: `Rank ${rank} of` })).toBeVisible();
  };
  const pressAndSave = async (place: number, name: RegExp): Promise<void> => {
    const saving = page.waitForResponse((answer) => answer.request().method() !== "GET");
    await button(card(place), name).tap();
    await saving;
  };
  const reopen = async (): Promise<void> => {
    await page.reload();
    await button(page, /^Upgrades/).tap();
  };

  await button(page, /^Upgrades/).tap();
  await expect(purse).toHaveText("4 of 4 to spend");
  await pressAndSave(0, /^Buy/);
  await pressAndSave(0, /^Buy/);
  await expect(button(card(0), /^Buy/), "the third rank is too dear").toBeDisabled();
  await checkLayout(page, "towers: upgrades");
  await reopen();
  await expectRanks(2, 0);

  await pressAndSave(0, /^Take back/);
  await pressAndSave(1, /^Buy/);
  await reopen();
  await expectRanks(1, 1);

  await page.route("**/api/documents/*/content*", (route) => route.abort());
  await button(page, "Take all back").tap();
  await expect(page.getByText("Your upgrades were not saved")).toBeVisible();
  await expectRanks(1, 1);
  await page.unrouteAll();
  await button(page, "Take all back").tap();
  await expect(purse).toHaveText("4 of 4 to spend");
});

test("on a phone the last map is reached, and opened for its challenge and for versus", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const page = await newVisitor({ reducedMotion: "reduce" });
  await page.goto(`${url}#/towers`);
  await expect(markers(page)).toHaveCount(16);
  for (let turn = 0; turn < 3; ++turn) await button(page, "Later maps").tap();
  await expect(button(page, "Later maps")).toBeDisabled();
  await expect(markers(page).last()).toHaveAccessibleName(/^Ember Citadel, 0 stars, Boss: /);
  await markers(page).last().tap();

  await button(page.getByRole("region", { name: "Enemies" }), /./)
    .first()
    .tap();
  await expect(page.getByRole("region", { name: "Enemies" })).toContainText(/\w+: .+\./);
  await page.getByRole("radio", { name: "Challenge" }).tap();
  await expect(page.getByText("A win earns an extra star.")).toBeVisible();
  await checkLayout(page, "towers: a challenge", { inView: { "the way in": "dialog .primary" } });
  expect(await roomAskedBy(page, "Co-op")).toMatchObject({
    start: false,
    options: { mode: "campaign", map: "citadel", difficulty: "challenge" },
  });

  await page.goto(`${url}#/towers/level/citadel`);
  await button(page.getByRole("dialog"), "Versus").tap();
  await page.getByRole("radio", { name: "2" }).tap();
  expect(await roomAskedBy(page, "Room for friends")).toMatchObject({
    start: false,
    options: { mode: "versus", map: "citadel", players: 4, team_size: 2 },
  });

  await page.goto(`${url}#/towers`);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await button(page, "Versus").tap();
  await page.getByRole("combobox", { name: "Sides" }).selectOption("3");
  await checkLayout(page, "towers: into versus", { inView: { "the way in": "dialog .primary" } });
  expect(await roomAskedBy(page, "Play bots")).toMatchObject({
    start: true,
    options: { mode: "versus", players: 3, team_size: 1 },
  });
  await expect(page.locator(".board")).toBeVisible();
});

test("the Rules teach income first, and list every tower, hero and enemy by name", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  const dialog = page.getByRole("dialog");
  await page.goto(`${(await startHost()).url}#/towers`);
  await button(page, "Rules").tap();
  await expect(button(page, "Previous")).toBeDisabled();
  for (let turn = 0; turn < 2; ++turn) await button(page, "Next").tap();
  await expect(page.getByText("Classic is won by building income first.")).toBeVisible();
  for (let turn = 0; turn < 5; ++turn) await button(page, "Next").tap();
  await expect(button(page, "Next")).toBeDisabled();
  await checkLayout(page, "towers: rules", { inView: { "the pager": ".pager" } });

  for (const [list, atLeast] of Object.entries({ Towers: 24, Heroes: 13, Enemies: 24 })) {
    await button(dialog, list).tap();
    await expect(dialog.locator(".entry").nth(atLeast - 1)).toBeAttached();
    await expect(dialog, "a key that has no message").not.toContainText(
      /\b(unit|about|branch|power|trait)\.[a-z]/,
    );
  }
  await checkLayout(page, "towers: the enemies");
});

test("the layout of Tower Defense's page, which offers another try if it cannot load", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  await page.route("**/catalog", (route) => route.abort(), { times: 1 });
  await page.goto(`${(await startHost()).url}#/towers`);
  await button(page, "Try again").tap();
  await expect(markers(page)).toHaveCount(16);
  await checkLayout(page, "towers: library");
  await button(page, "Scores").tap();
  await checkLayout(page, "towers: no scores");
});
