import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { Guest } from "../../../../tests/browser/harness/guest";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { arrive, button, heading, joinRoom, makeRoom, say } from "../../../../tests/browser/harness/shell";
import { title } from "./board";

test.use({ launchOptions: withoutGpu });

/** The longest names and numbers that the campaign has. The first wave waits to be called. */
const rules = `
game = "towers"
version = 1
campaign = { wage = 0, first_rest = 890, rest = 890, enemies.giant.speed = 80 }
classic.waves = ["1 any every 9000, 20 any every 15, 20 any every 10"]
endless.waves = ["2 giant every 1"]
[maps.pass]
coins = 2500
waves = ["1 rat every 1", "1 shaman every 1, 2 knight every 1"]
[maps.meadow]
waves = ["6 rat every 1"]
`;

/** Nothing may lie over any of the board, and so over the road's entrance or the castle. */
const playing = {
  inView: { "the board": ".board", "the shop": ".shop button", "the top bar": ".wave-bar button" },
};
const watching = { inView: { "the board": ".board", "the purses": ".purses li" } };
const editing = { inView: { "the board": ".editor-board", "the tools": ".editor :is(.button, .field)" } };

const closeDialog = (page: Page): Promise<void> => page.keyboard.press("Escape");

test("the layout of Tower Defense's page and editor", async ({ startHost, newVisitor, writeFile }) => {
  const page = await newVisitor();
  const open = (name: string, tiles: string) =>
    page.getByLabel("Open", { exact: true }).setInputFiles(writeFile(name, tiles));
  await page.goto(`${(await startHost()).url}#/towers`);
  await button(page, "Scores").tap();
  await checkLayout(page, "towers: no scores");
  await closeDialog(page);
  await button(page, "Rules").tap();
  for (let turn = 0; turn < 3; ++turn) await button(page, "Next").tap();
  await checkLayout(page, "towers: rules", { inView: { "the pager": ".pager" } });
  await closeDialog(page);

  await page.getByRole("link", { name: "Map editor" }).tap();
  await open("Broken.txt", "3 0 7 7 7\n3 3 0 7 0");
  await expect(page.getByText("second castle").first()).toBeVisible();
  await checkLayout(page, "towers: editor", editing);
  await button(page, "Clear the map").tap();
  await checkLayout(page, "towers: clearing the editor");
  await closeDialog(page);
  await open("The long and winding road to the castle gate.txt", "0 0 0\n3 3 7");
  await expect(heading(page, "Replace your unsaved map?")).toBeVisible();
  await checkLayout(page, "towers: replacing the editor's map");
  await button(page, "Replace").tap();

  await button(page, "Save and test").tap();
  await expect(page.getByText("Pick a tower")).toBeVisible();
  await checkLayout(page, "towers: testing a map", playing);
  await page.getByRole("link", { name: "Back to the editor" }).tap();
  await button(page, "Save").tap();
  await expect(button(page, "Delete")).toBeVisible();
  await checkLayout(page, "towers: a map of one's own", { inView: { "the choices": "dialog .button" } });
  await closeDialog(page);
  await checkLayout(page, "towers: library");
});

test("the layout of Tower Defense, played alone", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
  await page.goto(`${url}#/towers`);
  await button(page, "Play").tap();
  await expect(page.getByText("Gold mines first")).toBeVisible();
  await checkLayout(page, "towers: Classic", playing);

  await page.goto(`${url}#/towers/level/pass`);
  await button(page, "Defend").tap();
  await expect(page.getByText("Bends in the road")).toBeVisible();
  await checkLayout(page, "towers: shop", playing);
  await button(page, /^Archer,/).tap();
  await checkLayout(page, "towers: placing", playing);
  await button(page, "Cancel").tap();

  // The cursor starts in the middle, and the search ends at the first tile of grass.
  await page.keyboard.press("Digit5");
  await expect(async () => {
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Space");
    await expect(button(page, /^Archer,/)).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(page.getByText("Select one of your towers")).toBeVisible();
  await page.keyboard.press("Space");
  for (const targeting of ["Last", "Strongest"]) {
    await button(page, /^Target/).tap();
    await expect(button(page, `Target ${targeting}`)).toBeVisible();
  }
  await expect(page.locator(".toast")).toBeEmpty();
  await checkLayout(page, "towers: a selected tower", playing);
  await button(page, "Close").tap();

  await button(page, /^Call/).tap();
  await expect(page.getByText("New in the next wave.")).toBeVisible();
  await checkLayout(page, "towers: a new enemy", playing);
  await button(page, "Menu").tap();
  await checkLayout(page, "towers: menu");
  await page.goto(`${url}#/towers`);
  await expect(button(page, /^Resume/)).toBeVisible();
  await checkLayout(page, "towers: library with a saved game");
});

test("the layout of Tower Defense's results, scores and replay", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
  const result = { within: ".ending", inView: { "the result": ".ending :is(h2, .button)" } };
  const playOut = async (mode: string, verdict: string): Promise<void> => {
    await page.goto(`${url}#/towers/level/meadow`);
    await button(page, mode).tap();
    await button(page, "4×").tap();
    await button(page, /^Call/).tap();
    await expect(heading(page, verdict)).toBeVisible();
    await expect(page.getByRole("link", { name: /replay/i })).toBeVisible();
  };
  await playOut("Endless", "The castle has fallen");
  await checkLayout(page, "towers: lost", result);
  await playOut("Defend", "Victory!");
  await checkLayout(page, "towers: won", result);

  await page.goto(`${url}${await page.getByRole("link", { name: /replay/i }).getAttribute("href")}`);
  await expect(page.locator(".purses li")).toBeVisible();
  await checkLayout(page, "towers: replay", watching);
  await page.goto(`${url}#/towers`);
  await button(page, "Scores").tap();
  await expect(page.getByRole("table")).toHaveCount(2);
  await checkLayout(page, "towers: scores");
});

test("@full the layout of Tower Defense, with four players and a watcher", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const [player, watcher] = [await newVisitor(), await newVisitor()];
  await arrive(player, url, "Wilhelmina Moore");
  const link = await makeRoom(player, title);
  await joinRoom(watcher, link, "Cy");
  await button(watcher, "Just watch").tap();
  await player.getByRole("radio", { name: "Campaign" }).click();
  await expect(watcher.getByRole("radio", { name: "Campaign" })).toBeChecked();
  await player.getByRole("radio", { name: "Pass" }).click();
  for (let ally = 0; ally < 3; ++ally) await Guest.join(link);
  await checkLayout(player, "towers: lobby");
  await button(player, /^Start/).tap();

  await expect(watcher.locator(".purses li")).toHaveCount(4);
  await checkLayout(watcher, "towers: watching", {
    inView: { ...watching.inView, "the label": ".shop .chip" },
  });
  await button(player, "Chat").tap();
  await say(player, "Shall I take the second bend?");
  await expect(player.getByRole("log")).toContainText("second bend");
  await checkLayout(player, "towers: co-op and chat", { inView: { ...playing.inView, ...watching.inView } });
  await button(player, "Chat").tap();
  await checkLayout(player, "towers: typing", { within: ".match-chat" });
});
