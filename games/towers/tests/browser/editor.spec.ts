import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { runParlor } from "../../../../tests/browser/harness/host";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { spot } from "./board";

test.use({ launchOptions: withoutGpu });

const desktop = { viewport: { width: 1100, height: 660 }, hasTouch: false };

const partsOf = (page: Page) => ({
  editorBoard: page.getByRole("application", { name: "The map" }),
  problems: page.getByRole("list", { name: "Problems" }),
});

async function drag(page: Page, ...cells: [column: number, row: number][]): Promise<void> {
  const { editorBoard } = partsOf(page);
  for (const [place, cell] of cells.entries()) {
    await editorBoard.hover({ position: await spot(editorBoard, ...cell) });
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function setNumber(page: Page, name: string, value: number): Promise<void> {
  await page.getByRole("spinbutton", { name }).last().fill(String(value));
  await page.keyboard.press("Enter");
}

const choose = (page: Page, name: string, label: string): Promise<unknown> =>
  page.getByRole("combobox", { name }).last().selectOption({ label });

async function downloaded(page: Page): Promise<string> {
  const downloading = page.waitForEvent("download");
  await button(page, "Download").click();
  return readFileSync(await (await downloading).path(), "utf8");
}

test("a map with two roads is drawn, tried by the bot, shared by its link, and played by a friend", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({
    rules: 'game = "towers"\nversion = 1\ncampaign = { step_ms = 4, first_rest = 1, rest = 1 }',
  });
  const page = await newVisitor(desktop);
  await page.goto(`${url}#/towers/editor`);
  const { problems } = partsOf(page);
  await drag(page, [0, 1], [8, 1], [8, 3], [11, 3]);
  await button(page, "Castle").click();
  await drag(page, [12, 3]);
  await button(page, "Road").click();
  await drag(page, [0, 5], [8, 5], [8, 3]);
  await expect(problems).toContainText("Ready to play. Entrances: 2. Routes: 2.");
  await page.getByRole("textbox", { name: "Name" }).fill("Two roads");

  await button(page, "Waves").click();
  await button(page, "Start with one wave").click();
  await setNumber(page, "Count", 1);
  await choose(page, "Entrance", "1");
  await button(page, "Add a wave").click();
  await choose(page, "Enemy", "Boar");
  await setNumber(page, "Count", 200);
  await setNumber(page, "Gap", 1);
  await choose(page, "Entrance", "2");

  const tryIt = async (): Promise<void> => {
    await button(page, "Bot’s try").click();
    await button(page, "Let the bot try it").click();
  };
  await tryIt();
  await expect(page.getByText("The bot lost in wave 2 of 2.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Leaks" }).getByRole("listitem")).toHaveText([
    /^A\d+ got through by road, from entrance 2Wave 2×\d+$/,
  ]);
  await expect(page.getByRole("region", { name: "The bot’s towers" })).toBeVisible();

  await button(page, "Waves").click();
  await button(page, /^Wave 2/).click();
  await setNumber(page, "Count", 1);
  await tryIt();
  await expect(page.getByText("The bot won")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByRole("dialog", { name: "Two roads" })).toBeVisible();

  const friend = await newVisitor();
  await friend.goto(page.url());
  await expect(friend.getByRole("region", { name: "Enemies" }).getByRole("button")).toHaveCount(2);
  await expect(button(friend, "Delete")).toBeHidden();
  await button(friend, "Defend").tap();
  await expect(heading(friend, "Victory!")).toBeVisible();
  await friend.goto(`${url}#/towers`);
  await button(friend, "Scores").tap();
  await expect(friend.getByRole("table")).toHaveAccessibleName(/^Campaign · Two roads/);
});

test("the keys paint, and terrain, land, coins and waves are undone and redone in order", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const page = await newVisitor(desktop);
  await page.goto(`${(await startHost()).url}#/towers/editor`);
  const { editorBoard, problems } = partsOf(page);
  const plain = "# Lane\n0 0 0 0 0\n3 3 3 3 7\n0 0 0 0 0\n";
  await page.getByLabel("Open", { exact: true }).setInputFiles(writeFile("lane.txt", plain));
  await expect(problems).toContainText("5 tiles long");
  const paint = async (brush: string, keys: string): Promise<void> => {
    await button(page, brush).press("Enter");
    for (const key of keys.split(" ")) await editorBoard.press(key);
  };
  await paint("Water", "ArrowUp ArrowLeft Shift+ArrowLeft");
  await paint("Hill", "ArrowDown ArrowDown Space");
  await paint("Powder keg", "ArrowRight Space");
  await paint("Road", "ArrowRight Shift+ArrowUp");
  await expect(problems).toContainText("Entrances: 2");
  await choose(page, "Land", "Snow");
  await button(page, "Waves").click();
  await setNumber(page, "Starting coins", 555);
  await button(page, "Start with one wave").click();
  await button(page, "Group").click();
  await setNumber(page, "Count", 9999);
  await expect(page.getByText("Count: from 1 to 500.")).toBeVisible();
  await choose(page, "Entrance", "2");

  const made = await downloaded(page);
  expect(made.split("\n")).toEqual([
    "# Lane",
    "18 18 0 0 0",
    "3 3 14 3 7",
    "19 20 6 0 0",
    "land: snow",
    "coins: 555",
    "wave: 8 goblin every 10, 500 goblin every 10 from 2",
    "",
  ]);
  const steps = 10;
  for (let step = 0; step < steps; ++step) await page.keyboard.press("Control+z");
  expect(await downloaded(page)).toBe(plain);
  for (let step = 0; step < steps; ++step) await button(page, "Redo").click();
  await page.reload();
  expect(await downloaded(page), "unsaved work is kept").toBe(made);
});

test("a road that is dragged across another makes a crossing", async ({ startHost, newVisitor }) => {
  const page = await newVisitor(desktop);
  await page.goto(`${(await startHost()).url}#/towers/editor`);
  await button(page, "Castle").click();
  await drag(page, [6, 1]);
  await button(page, "Road").click();
  await drag(page, [0, 3], [8, 3], [8, 5], [6, 5], [6, 1]);
  await expect(partsOf(page).problems).toHaveText("Ready to play: the route is 17 tiles long.");
  expect(await downloaded(page)).toContain("3 3 3 3 3 3 17 3 4 0");
});

test("a map is painted, mended, saved, downloaded, renamed and played from its link @full", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const page = await newVisitor(desktop);
  await page.goto(`${url}#/towers/editor`);
  const { editorBoard, problems } = partsOf(page);
  await drag(page, [0, 3], [5, 3], [5, 1]);
  await expect(problems).toContainText("Row 1, column 6: The road is broken here.");
  await expect(button(page, "Save")).toBeDisabled();
  await button(page, "Castle").click();
  await editorBoard.click({ position: await spot(editorBoard, 6, 1) });
  await expect(problems).toHaveText("Ready to play: the route is 9 tiles long.");
  await page.getByRole("textbox", { name: "Name" }).fill("Short cut");
  await button(page, "Save").click();

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const file = test.info().outputPath("map.txt");
  await (await downloading).saveAs(file);
  expect(JSON.parse(runParlor("inspect", file).stdout)).toMatchObject({
    kind: "tower-map",
    name: "Short cut",
    rows: 7,
    columns: 14,
    route_tiles: 9,
  });

  const friend = await newVisitor(desktop);
  const link = page.url();
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Long way");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog", { name: "Long way" })).toBeVisible();
  await friend.goto(link);
  await button(friend, "Defend").click();
  await expect(friend.locator(".board")).toBeVisible();
  await expect(friend.getByText("Long way").first()).toBeAttached();
});

test("the editor asks before it clears or replaces a map, and every change can be undone", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const page = await newVisitor(desktop);
  await page.goto(`${(await startHost()).url}#/towers/editor`);
  const { problems } = partsOf(page);
  const name = page.getByRole("textbox", { name: "Name" });
  const open = (title: string, tiles: string) =>
    page.getByLabel("Open", { exact: true }).setInputFiles(writeFile(`${title}.txt`, tiles));
  const answer = (question: RegExp, choice: string) =>
    button(page.getByRole("dialog", { name: question }), choice).click();

  await test.step("a stroke that starts beside the board", async () => {
    await expect(button(page, "Undo")).toBeDisabled();
    await drag(page, [5, -1], [5, 2]);
    await expect(button(page, "Clear the map")).toBeEnabled();
    await button(page, "Undo").click();
    await expect(button(page, "Clear the map")).toBeDisabled();
  });

  await open("First", "3 3 7");
  await button(page, "Clear the map").click();
  await answer(/^Clear/, "Cancel");
  await open("Second", "3 7");
  await answer(/^Replace/, "Cancel");
  await expect(problems).toContainText("3 tiles long");

  await open("Second", "3 7");
  await answer(/^Replace/, "Replace");
  await expect(name).toHaveValue("Second");
  await button(page, "Clear the map").click();
  await answer(/^Clear/, "Clear the map");
  await expect(problems).toContainText("Put a castle");
  for (let step = 0; step < 2; ++step) await button(page, "Undo").click();
  await expect(problems).toContainText("3 tiles long");
  await expect(name).toHaveValue("First");
});

test("the layout of Tower Defense's editor", async ({ startHost, newVisitor, writeFile }) => {
  const page = await newVisitor();
  const editing = {
    inView: { "the board": ".editor-board", "the tools": ".editor > :is(.tools, .tabs) > *" },
  };
  const open = (name: string, tiles: string) =>
    page.getByLabel("Open", { exact: true }).setInputFiles(writeFile(name, tiles));
  await page.goto(`${(await startHost()).url}#/towers`);
  await page.getByRole("link", { name: "Map editor" }).tap();
  await open("Setting.txt", "3 3 7\nland: moon");
  await expect(page.getByText("“land: moon” must be like")).toBeVisible();
  await open("Broken.txt", "3 0 7 7 7\n3 3 0 7 0");
  await expect(page.getByText("second castle").first()).toBeVisible();
  await checkLayout(page, "towers: editor", editing);
  await button(page, "Clear the map").tap();
  await checkLayout(page, "towers: clearing the editor");
  await page.keyboard.press("Escape");
  await open(
    "The long and winding road to the castle gate.txt",
    "3 3 3 4 0 0\n0 0 0 2 4 0\n3 3 3 3 13 7\nwave: 12 bat every 1 from 1, 60 shieldbearer every 1",
  );
  await expect(heading(page, "Replace your unsaved map?")).toBeVisible();
  await checkLayout(page, "towers: replacing the editor's map");
  await button(page, "Replace").tap();

  await button(page, "Waves").tap();
  await button(page, /^Wave 1/).tap();
  await checkLayout(page, "towers: editing waves", editing);
  await button(page, "Bot’s try").tap();
  await button(page, "Let the bot try it").tap();
  await expect(page.getByText("The bot lost")).toBeVisible();
  await checkLayout(page, "towers: the bot's try", editing);

  await button(page, "Save and test").tap();
  await page.getByRole("link", { name: "Back to the editor" }).tap();
  await button(page, "Save").tap();
  await expect(button(page, "Delete")).toBeVisible();
  await checkLayout(page, "towers: a map of one's own", { inView: { "the way in": "dialog .primary" } });
});
