import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { arrive, button, heading, joinRoom, makeRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { asVeteran, build, clickTile, desktop, phone, purse, title } from "./board";

test.use({ launchOptions: withoutGpu });

/** Nobody earns anything, so purses can be counted. Three archers win, and the whole game takes seconds. */
const shortRules = `
game = "towers"
version = 1
[classic]
step_ms = 40
wage = 0
waves = ["1 goblin every 150, 4 goblin every 30"]
[campaign]
wage = 0
first_rest = 10000
[maps.meadow]
waves = ["2 rat every 5"]
`;

test("@quick @wine towers are built, Classic is won at speed, and the score outlasts a restart", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost({ rules: shortRules });
  const page = await newVisitor(desktop);
  await asVeteran(page);
  await arrive(page, host.url, "<b>Ada</b>");
  await page.getByRole("link", { name: title }).click();
  await button(page, "Play").click();
  await button(page, "Pause").click();

  await build(page, "Archer", 4, 2);
  await expect(page.getByText("Towers stand only on grass.")).toBeVisible();
  await button(page, "Cancel").click();
  await build(page, "Archer", 8, 5);
  await build(page, "Archer", 9, 5);
  await expect(purse(page)).toHaveText("100");
  await expect(button(page, "Cannon, 150 coins")).toBeDisabled();
  await page.keyboard.press("Digit1");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Space");
  await expect(purse(page)).toHaveText("0");

  await button(page, "4×").click();
  await button(page, "Go on").click();
  await expect(heading(page, "Victory!")).toBeVisible();
  const score = await page.locator(".ending dd").first().innerText();
  const replay = await page.getByRole("link", { name: /replay/i }).getAttribute("href");

  await page.goto("about:blank");
  await host.stop();
  await startHost({ port: host.port });
  await page.goto(`${host.url}#/towers`);
  await button(page, "Scores").click();
  await expect(page.getByRole("row")).toHaveText([`1<b>Ada</b>Won${score}`]);
  await page.goto(`${host.url}${replay}`);
  await expect(page.getByText(/enemies left/)).toBeVisible();
});

test("a newcomer's first game waits for their first tower, and their next does not", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor(desktop);
  await page.goto(`${(await startHost()).url}#/towers`);
  await button(page, "Play").click();
  await expect(button(page, "Go on")).toBeVisible();
  await expect(page.getByText("Pick a tower from the shop.")).toBeVisible();
  await build(page, "Archer", 8, 5);
  await expect(button(page, "Pause")).toBeVisible();

  await button(page, "Menu").click();
  await page.getByRole("link", { name: /^Leave/ }).click();
  await page.getByRole("link", { name: title }).click();
  await button(page, "Play").click();
  await button(page, "Start over").click();
  await expect.poll(async () => Number(await purse(page).innerText())).toBeGreaterThan(302);
});

test("two play together with a purse each, and both see the win", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: shortRules });
  const ada = await newVisitor(desktop);
  const bob = await newVisitor(desktop);
  await arrive(ada, url, "Ada");
  await joinRoom(bob, await makeRoom(ada, title), "Bob");
  await ada.getByRole("radio", { name: "Campaign" }).click();
  await expect(bob.getByRole("radio", { name: "Campaign" })).toBeChecked();
  await ada.getByRole("radio", { name: "Meadow" }).click();
  await button(ada, /^Start/).click();

  const start = Number(await purse(ada).innerText());
  await build(ada, "Archer", 3, 2);
  await expect(bob.getByRole("list", { name: "Players" })).toHaveText(`Ada ${start - 70}Bob ${start}`);
  await clickTile(bob, 3, 2);
  await expect(button(bob, /^Sell/)).toBeHidden();
  await button(bob, /^Upgrade/).click();
  await expect(purse(bob)).toHaveText(`${start - 80}`);
  await expect(purse(ada)).toHaveText(`${start - 70}`);

  await button(bob, "4×").click();
  await button(ada, /^Call/).click();
  for (const page of [ada, bob]) await expect(page.getByRole("img", { name: "3 stars" })).toBeVisible();
});

test("a win that is short of a star says what it needed", async ({ startHost, newVisitor }) => {
  const pastTheHero = "[campaign.enemies]\nrat = { health = 9000, unstoppable = true }";
  const { url } = await startHost({ rules: shortRules.replace("2 rat", "6 rat") + pastTheHero });
  const page = await newVisitor(desktop);
  await page.goto(`${url}#/towers/level/meadow`);
  await page.getByRole("dialog").locator(".primary").click();
  await button(page, "4×").click();
  await button(page, /^Call/).click();
  await expect(page.getByRole("img", { name: "2 stars" })).toBeVisible();
  await expect(page.getByText("Keep the castle at 90 or more for another star.")).toBeVisible();
});

test("on a phone a tower is built by two taps, and the game is resumed later @full", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: shortRules });
  const page = await newVisitor(phone);
  await page.goto(`${url}#/towers/level/meadow`);
  await button(page, "Defend").tap();
  const start = Number(await purse(page).innerText());
  await button(page, /^Archer,/).tap();
  const { width = 0, height = 0 } = (await page.locator(".board").boundingBox()) ?? {};
  const position = { x: width / 2, y: height / 2 - 20 };
  await page.locator(".board").tap({ position });
  await expect(button(page, "Build here")).toBeEnabled();
  await page.locator(".board").tap({ position });
  await expect(purse(page)).toHaveText(`${start - 70}`);

  await button(page, "Menu").tap();
  await page.getByRole("link", { name: /^Leave/ }).tap();
  await page.getByRole("link", { name: title }).tap();
  await button(page, "Resume Clover Meadow").tap();
  await expect(purse(page)).toHaveText(`${start - 70}`);
  await expect(button(page, "Go on")).toBeVisible();
});

test("a watcher is told so, and sees each purse by its player's name", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: shortRules });
  const ada = await newVisitor(desktop);
  const cy = await newVisitor(desktop);
  await arrive(ada, url, "Ada");
  await joinRoom(cy, await makeRoom(ada, title), "Cy");
  await button(cy, "Just watch").click();
  await ada.getByRole("radio", { name: "Campaign" }).click();
  await expect(cy.getByRole("radio", { name: "Campaign" })).toBeChecked();
  await button(ada, /^Start/).click();

  await expect(cy.getByText("You are watching")).toBeVisible();
  await expect(cy.getByRole("list", { name: "Players" })).toHaveText(`Ada ${await purse(ada).innerText()}`);
  await expect(purse(cy)).toBeHidden();
  await expect(ada.getByText("You are watching")).toBeHidden();
});

test("the endless mode is lost by rebound keys, and its wave is among the scores @full", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({
    rules: `${shortRules}[endless]\nwaves = ["2 giant every 1"]\n[campaign.enemies]\ngiant.speed = 80`,
  });
  const page = await newVisitor(desktop);
  await arrive(page, url, "Ada");
  await page.getByRole("link", { name: title }).click();
  await button(page, "Endless mode").click();
  await button(page, "Menu").click();
  await page.getByTitle("Change the key for: Call the next wave", { exact: true }).click();
  await page.keyboard.press("KeyQ");
  await button(page, "Back to the game").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("KeyQ");
  await expect(heading(page, "The castle has fallen")).toBeVisible();

  await page.getByRole("link", { name: "Maps and scores" }).click();
  await button(page, "Scores").click();
  await expect(page.getByRole("table", { name: /^Endless/ }).getByRole("row")).toHaveText([
    /^1AdaWave 1\s*0$/,
  ]);
});
