import type { Page } from "@playwright/test";
import { Caller } from "./harness/api";
import { withoutGpu } from "./harness/chromium";
import { checkLayout, expect, test } from "./harness/layout";
import { arrive, button, fillSetting, heading, joinRoom, makeRoom, openReplays } from "./harness/shell";

test.use({ launchOptions: withoutGpu });

const menuOf = async (page: Page) => {
  await button(page, "Menu").click();
  return page.getByRole("dialog", { name: "Menu" });
};

test("a watcher has no controls until they take a seat, and is not left with a frozen game", async ({
  startHost,
  newVisitor,
}) => {
  const [ada, bea] = [await newVisitor(), await newVisitor()];
  await arrive(ada, (await startHost()).url, "Ada");
  await joinRoom(bea, await makeRoom(ada, "Tower Defense"), "Bea");
  await expect(ada.getByText("Free seats for friends: 2.")).toBeVisible();
  await button(bea, "Just watch").click();
  await expect(ada.getByRole("region", { name: "Watching" })).toContainText("Bea");
  await button(ada, "Start").click();
  const link = ada.url();

  await expect(await menuOf(bea)).toContainText("you control nothing");
  await (await menuOf(ada)).getByRole("link", { name: "Leave the room" }).click();
  await expect(bea.getByText("It goes on when its owner comes back")).toBeVisible();
  await expect(bea.getByText("Somebody has to take a seat first")).toBeVisible();
  await checkLayout(bea, "room: its player has left");

  await ada.goto(link);
  await button(await menuOf(bea), "Take a seat").click();
  await expect(heading(bea, "Controls")).toBeVisible();
  await expect(bea.getByRole("region", { name: "Watching" })).not.toContainText("Bea");
});

test("leaving a running duel asks first, Back keeps the seat, and the replay's row tells of it", async ({
  startHost,
  newVisitor,
}) => {
  const ada = await newVisitor();
  await arrive(ada, (await startHost()).url, "Ada");
  await ada.getByRole("link", { name: /^Calabash/ }).click();
  await button(ada, "Play").click();
  await button(ada, "Ready").click();
  await expect(ada.getByText("The fight begins.")).toBeAttached({ timeout: 15_000 });
  // A match that is left within a second leaves no replay.
  await ada.waitForTimeout(2000);

  await ada.goBack();
  await expect(button(ada, "Make a room")).toBeVisible();
  await ada.goForward();
  await (await menuOf(ada)).getByRole("link", { name: "Leave the room" }).click();
  await checkLayout(ada, "room: leaving a duel");
  await button(ada.getByRole("dialog", { name: "Leave this match?" }), "Leave").click();

  await expect(await openReplays(ada)).toContainText(/Heroes.*Left before the end.*Ada/);
  await checkLayout(ada, "replays: a duel that was left");
});

test("a lobby says how many seats its teams make, and has room for those who were removed", async ({
  startHost,
  newVisitor,
}) => {
  const [ada, bea] = [await newVisitor(), await newVisitor()];
  await arrive(ada, (await startHost()).url, "Ada");
  await joinRoom(bea, await makeRoom(ada), "Bea");
  await ada.getByRole("radio", { name: "Squad" }).click();
  await fillSetting(ada, "Players", "5");
  await expect(ada.getByText("there are 8 seats: 2 teams of 4")).toBeVisible();
  await button(ada, "Bea").click();
  await button(ada, "Remove Bea").click();
  await checkLayout(ada, "room: removing a player");
  await button(ada, "Remove").click();
  await expect(button(ada, "Let back in")).toBeVisible();
  await checkLayout(ada, "room: a removed player");
});

test("a lobby shows the map that it was made with, in place of a choice", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const maker = await Caller.arrive(url);
  const uploaded = await fetch(`${url}api/documents?game=towers&kind=tower-map`, {
    method: "POST",
    headers: { Authorization: `Bearer ${maker.token}` },
    body: "# <b>Lane\n3 3 3 7 8\n0 0 0 0 0",
  });
  const map = await uploaded.json();
  const { code } = await maker.ask("POST", "rooms", { game: "towers", document: map.id });
  const page = await newVisitor();
  await page.goto(`${url}#/room/${code}`);
  await expect(page.getByText("<b>Lane")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Campaign" })).toBeVisible();
  await expect(page.getByRole("radio", { name: "Meadow" })).toBeHidden();
  await checkLayout(page, "room: a map of one's own");
});
