import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { Guest } from "../../../../tests/browser/harness/guest";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { arrive, button, heading, joinRoom, makeRoom, say } from "../../../../tests/browser/harness/shell";
import { openRoom, remember, straightRoad, title } from "./board";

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
waves = ["1 rat every 1", "1 sandworm every 1, 12 shaman every 1, 20 knight every 1, 9 mole every 1"]
[maps.meadow]
waves = ["6 rat every 1"]
[versus]
castle = 50
coins = 2500
first_rest = 5000
sends = [
${["rat", "bat", "orc", "mole", "shade", "boar", "troll"].map((enemy) => `{ enemy = "${enemy}", count = 14, every = 1, price = 320, income = 12, from_wave = 12 },`).join("\n")}
{ enemy = "giant", count = 1, every = 1, price = 100, income = 10, from_wave = 0 },
]
`;

/** Nothing may lie over any of the board, and so over the road's entrance or the castle. */
const playing = {
  inView: {
    "the board": ".board",
    "the shop and the powers": ".shop button, .sends button, .power",
    "the top bar": ".wave-bar button",
  },
};
const result = { within: ".ending", inView: { "the result": ".ending :is(h2, .button)" } };
const watching = { inView: { "the board": ".board", "the purses": ".purses li" } };

test("the layout of Tower Defense, played alone", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
  await remember(page, ["rat"]);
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
  for (const level of [2, 3]) {
    await button(page, /^Upgrade/).tap();
    await expect(page.getByText(`Ballista, level ${level}`)).toBeVisible();
  }
  await checkLayout(page, "towers: two branches", playing);
  await button(page, /^Hero:/).tap();
  await button(page, "Sorcerer").tap();
  await expect(button(page, /^Hero: Sorcerer/)).toBeVisible();
  await checkLayout(page, "towers: picking a hero", playing);
  await button(page, "Militia").tap();
  await checkLayout(page, "towers: aiming a spell", playing);
  await button(page, "Cancel").tap();

  await button(page, /^Call/).tap();
  await expect(page.getByRole("region", { name: "Sandworm" })).toBeVisible();
  await button(page, "Pause").tap();
  await checkLayout(page, "towers: a new enemy", playing);
  await button(page, "Menu").tap();
  await checkLayout(page, "towers: menu");
  await page.goto(`${url}#/towers`);
  await expect(button(page, /^Resume/)).toBeVisible();
  await expect(page.locator(".marker")).toHaveCount(16);
  await checkLayout(page, "towers: a saved game");
});

test("the layout of Tower Defense's results, scores and replay", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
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

test("@full the layout of Tower Defense, with eight players and a watcher", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const [player, watcher] = [await newVisitor(), await newVisitor()];
  await remember(player, ["rat"]);
  await arrive(player, url, "Wilhelmina Moore");
  const link = await makeRoom(player, title);
  await joinRoom(watcher, link, "Cy");
  await button(watcher, "Just watch").tap();
  await player.getByRole("radio", { name: "Campaign" }).click();
  await expect(watcher.getByRole("radio", { name: "Campaign" })).toBeChecked();
  await player.getByRole("radio", { name: "Pass" }).click();
  for (let ally = 0; ally < 7; ++ally) await Guest.join(link);
  await checkLayout(player, "towers: lobby");
  await button(player, /^Start/).tap();

  await expect(watcher.locator(".purses li")).toHaveCount(8);
  await checkLayout(watcher, "towers: watching", {
    inView: { ...watching.inView, "the label": ".shop .chip" },
  });
  await button(player, "Give coins").tap();
  await checkLayout(player, "towers: gifts", playing);
  await button(player, "Close").tap();
  await button(player, "Chat").tap();
  await say(player, "Shall I take the second bend?");
  await expect(player.getByRole("log")).toContainText("second bend");
  await checkLayout(player, "towers: co-op and chat", { inView: { ...playing.inView, ...watching.inView } });
  await button(player, "Chat").tap();
  await checkLayout(player, "towers: typing", { within: ".match-chat" });
});

test("the layout of versus for eight, from the first send to the replay", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor();
  const rivals = { "the rivals": ".rival" };
  const versus = { inView: { ...playing.inView, ...rivals } };
  const link = await openRoom(page, url, {
    name: "Wilhelmina Moore",
    map: straightRoad,
    start: false,
    options: { mode: "versus", players: 8 },
  });
  await expect(heading(page, "Lobby")).toBeVisible();
  for (let rival = 0; rival < 7; ++rival) await Guest.join(link);
  await button(page, /^Start/).tap();
  await expect(page.locator(".rival")).toHaveCount(7);
  await checkLayout(page, "towers: versus", versus);
  await button(page, "Send").tap();
  await button(page, /^Send to/).tap();
  await checkLayout(page, "towers: sends", versus);
  await page.locator(".rival").first().tap();
  await expect(button(page, "Back to my board")).toBeVisible();
  await checkLayout(page, "towers: a rival's board", versus);
  await button(page, "Back to my board").tap();

  await button(page, "Send").tap();
  for (let rival = 0; rival < 7; ++rival) {
    await button(page, /^Send Giant/).tap();
    await expect(page.locator(".rival.fallen")).toHaveCount(rival + 1);
    if (rival === 0) await expect(button(page, "Send to All in turn")).toBeVisible();
  }
  await expect(page.getByRole("link", { name: /replay/i })).toBeVisible();
  await checkLayout(page, "towers: places", result);
  await page.goto(`${url}${await page.getByRole("link", { name: /replay/i }).getAttribute("href")}`);
  await expect(page.locator(".rival")).toHaveCount(8);
  await checkLayout(page, "towers: a replay of versus", watching);
});
