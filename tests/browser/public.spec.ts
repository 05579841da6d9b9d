// A host for strangers: quick play, leaderboards, reports and a visitor's data. The layout of each is checked on the way.

import type { Page } from "@playwright/test";
import { SayT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { runParlor } from "./harness/host";
import { checkLayout, expect, test } from "./harness/layout";
import { lobbyOf, startParty } from "./harness/party";
import { arrive, button, followLink, heading } from "./harness/shell";

const longName = "Wolfeschlegelsteinha";
const waitOf = (seconds: number): string[] => ["--public", "--quick-wait-seconds", `${seconds}`];

async function stranger(url: string, game: string): Promise<Guest> {
  const caller = await Caller.arrive(url);
  await caller.ask("PATCH", "profile", { name: longName });
  return Guest.makeRoom(url, { game, quick: true }, caller);
}

async function checkDialog(page: Page, state: string, opener: string | RegExp): Promise<void> {
  await button(page, opener).last().tap();
  await checkLayout(page, state);
}

test("one press seats a visitor with a stranger, whom they report and the owner bans", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost({ flags: waitOf(50) });
  const page = await newVisitor();
  await page.goto(`${host.url}#/royale`);
  await button(page, "Squad").waitFor();
  await checkLayout(page, "public: a game's page");
  await page.goto(host.url);
  await button(page, "Quick play: Survival2D").waitFor();
  await checkLayout(page, "public: home");
  await button(page, "Quick play: Survival2D").tap();
  await page.getByText("Finding players: 1 of 100").waitFor();
  const rude = await stranger(host.url, "royale");
  rude.request("Say", new SayT("<b>You</b> will all lose, and then you will lose again", false));
  await page.getByText("will all lose").waitFor();
  await expect(button(page, "No voice among strangers")).toBeDisabled();
  await checkLayout(page, "public: waiting for a match");

  await button(page, longName).tap();
  await checkDialog(page, "public: a report", "Report a player");
  await page.getByLabel("Anything to add?").fill("Taunts everybody");
  await button(page, "Send the report").tap();
  await expect(page.getByText("The host’s owner has your report.")).toBeVisible();

  const owner = await newVisitor();
  await owner.goto(host.ownerLink);
  await owner.getByRole("link", { name: "Your host" }).tap();
  const report = owner.locator(".report");
  await expect(report).toContainText("<b>You</b> will all lose");
  await checkDialog(owner, "public: a sanction", "Mute or ban");
  await owner.getByRole("radio", { name: "Ban" }).check();
  await button(owner, "Ban").tap();
  await expect.poll(() => rude.dismissal).toBe("banned");
  await button(owner, "Lift").waitFor();
  await checkLayout(owner, "public: the owner's queue");
});

test("@full a game that is lost is on the leaderboard, leads to its replay, and goes with its player's data", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ flags: waitOf(1) });
  const page = await newVisitor();
  await arrive(page, `${url}#/towers`, longName);
  await button(page, "Today’s map").tap();
  await button(page, /×$/).last().tap();
  await page.locator(".after-match").waitFor({ timeout: 120_000 });

  await page.goto(`${url}#/leaderboards/towers`);
  await expect(page.locator(".leaderboard li")).toContainText(longName);
  await checkLayout(page, "public: a leaderboard");
  await page.getByRole("link", { name: `Watch the best match of ${longName}` }).tap();
  await expect(page.getByLabel("Position")).toBeVisible();

  await page.goto(url);
  await button(page, /^Change your name/).tap();
  await checkDialog(page, "your data", "Your data");
  const download = page.waitForEvent("download");
  await button(page, "Download all of it").tap();
  expect((await download).suggestedFilename()).toBe("parlor-profile.zip");
  await button(page, "Delete all of it").tap();
  await button(page, "Delete").tap();
  await expect(button(page, `Change your name: ${longName}`)).toBeHidden();
  await expect(button(page, /^Change your name/)).toBeVisible();
  expect((await new Caller(url).ask("GET", "leaderboards/towers")).boards[0].all).toEqual([]);
});

test("a party goes to quick play together, and comes back to its room @full", async ({
  startHost,
  newVisitor,
}) => {
  const rules = 'game = "calabash"\nversion = 1\nmatch = { countdown = 1, fatigue_after = 1, fatigue = 25 }';
  const { url } = await startHost({ flags: waitOf(30), rules });
  const [ada, bea] = [await newVisitor(), await newVisitor()];
  const { link } = await startParty(ada, url, "Ada");
  await followLink(bea, link);
  await ada.locator(".game-card", { hasText: "Calabash" }).tap();
  await lobbyOf(bea, "Calabash Kids vs Monsters").waitFor();
  await ada.getByRole("radio", { name: "Duel" }).click();
  await expect(bea.getByRole("radio", { name: "Duel" })).toBeChecked();
  await button(ada, "Quick play together").tap();
  for (const page of [ada, bea]) await page.locator(".calabash").getByRole("button", { name: "Ready" }).tap();
  expect(ada.url()).not.toBe(link);
  for (const page of [bea, ada]) await page.getByRole("link", { name: "Back to the party" }).tap();
  await expect(heading(ada, "Lobby")).toBeVisible();
  await expect(button(ada, "Start")).toBeVisible();
  expect([ada.url(), bea.url()]).toEqual([link, link]);
});

test("a word list that cannot be read stops the start, and says why", ({ writeFile }) => {
  const { status, stderr } = runParlor(
    "--word-list",
    writeFile("words.txt", "darn\n***"),
    "--no-open",
    "--port",
    "0",
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('"***" has no letter or digit')]);
});
