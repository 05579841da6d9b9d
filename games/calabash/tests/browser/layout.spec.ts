import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { button, heading, say } from "../../../../tests/browser/harness/shell";
import { calmRules, Duelist, fighting, title } from "./duelist";

test.use({ launchOptions: withoutGpu });

const preparing = { inView: { Ready: ".setup > .button" } };
const editing = { inView: { "the editor": ".calabash-editor :is(.ground, .button)" } };
const squads = { "the squads": ".squad button" };
const inFight = { inView: squads };
const result = { within: ".fight-result", inView: { "the result": ".fight-result :is(h1, .button)" } };

test("the layout of Calabash, played alone", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  const ada = await Duelist.arrive(page, (await startHost({ rules: calmRules })).url, "Ada");
  await ada.play();
  await checkLayout(page, "calabash: setup", preparing);
  await button(page, "Help").tap();
  await checkLayout(page, "calabash: help");
  await button(page, "Close").tap();

  await button(page, "Make your own").tap();
  await page.getByLabel("Name").fill("Wide wings and a mighty van".slice(0, 24));
  await checkLayout(page, "calabash: a new formation", editing);
  await button(page, "Close").tap();
  await checkLayout(page, "calabash: discarding a formation");
  await button(page, "Cancel").tap();
  await button(page, "Save").tap();
  await button(page, "Monsters").tap();
  await ada.until(({ side }) => side === 1);
  await checkLayout(page, "calabash: setup with one's own formation", preparing);
  await button(page, "Edit").tap();
  await checkLayout(page, "calabash: editing a formation", editing);
  await button(page, "Delete").tap();
  await checkLayout(page, "calabash: deleting a formation");
  await button(page, "Cancel").tap();
  await button(page, "Close").tap();

  await button(page, "Ready").tap();
  await ada.until(({ seconds }) => seconds > 1);
  await checkLayout(page, "calabash: leading the monsters", inFight);
  await button(page, "Menu").tap();
  await checkLayout(page, "calabash: menu");
});

test("@full the layout of a Calabash duel, with a watcher", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: calmRules });
  const ada = await Duelist.arrive(await newVisitor(), url, "Wilhelmina Moore");
  const link = await ada.start("Duel");
  const bo = await Duelist.arrive(await newVisitor(), url, "Bo");
  await bo.page.goto(link);
  await expect(bo.page.getByText("has that side")).toBeVisible();
  await checkLayout(bo.page, "calabash: given the other side", preparing);
  const cy = await Duelist.arrive(await newVisitor(), url, "Cy");
  await cy.page.goto(link);
  await expect(heading(cy.page, "You are watching")).toBeVisible();
  await checkLayout(cy.page, "calabash: watching the setup", preparing);

  for (const { page } of [ada, bo]) await button(page, "Ready").tap();
  await ada.until(fighting);
  await bo.page.goto("about:blank");
  await ada.until(({ seconds }) => seconds > 1);
  await checkLayout(ada.page, "calabash: fighting", inFight);
  await checkLayout(cy.page, "calabash: watching", { inView: { ...squads, "the label": ".corner .chip" } });
  await button(ada.page, "Chat").tap();
  await checkLayout(ada.page, "calabash: typing", { within: ".match-chat", inView: squads });
  await say(ada.page, "Good luck, and mind the gourd!");
  await expect(ada.page.getByRole("log")).toContainText("gourd");
  await checkLayout(ada.page, "calabash: chat", inFight);
});

test("the layout of Calabash's countdown, result and replay", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({
    rules: 'game = "calabash"\nversion = 1\nmatch = { countdown = 3, fatigue_after = 1, fatigue = 10 }',
  });
  const page = await newVisitor();
  const ada = await Duelist.arrive(page, url, "Wilhelmina Moore");
  await ada.play();
  await button(page, "Ready").tap();
  await expect(page.locator(".squad").first()).toBeVisible();
  await checkLayout(page, "calabash: countdown", inFight);
  const replay = page.getByRole("link", { name: /replay/i });
  await expect(replay).toBeVisible();
  await checkLayout(page, "calabash: result", result);

  await page.goto(`${url}${await replay.getAttribute("href")}`);
  await ada.until(({ side, tiring }) => side < 0 && tiring);
  await checkLayout(page, "calabash: replay", inFight);
});

test("@full the layout of Calabash's campaign, and of a team at the shrine", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: calmRules });
  const ada = await Duelist.arrive(await newVisitor(), url, "Wilhelmina Moore");
  await ada.page.getByRole("link", { name: title }).tap();
  await button(ada.page, /The First Gourd/).waitFor();
  await checkLayout(ada.page, "calabash: the chapters");
  await button(ada.page, /The First Gourd/).tap();
  await button(ada.page, "Ready").waitFor();
  await checkLayout(ada.page, "calabash: a chapter's story", preparing);
  await button(ada.page, "Ready").tap();
  await ada.until(fighting);
  await checkLayout(ada.page, "calabash: a lesson", inFight);

  const bo = await Duelist.arrive(await newVisitor(), url, "Bo");
  await ada.page.goto(await bo.start("Shrine", "Furnace Hall"));
  await button(ada.page, "Calabash Kids").tap();
  await ada.page.getByText("Bo chooses the formation").waitFor();
  await checkLayout(ada.page, "calabash: a team's setup", preparing);
  for (const { page } of [ada, bo]) await button(page, "Ready").tap();
  await ada.until(fighting);
  await checkLayout(ada.page, "calabash: the shrine", inFight);
});
