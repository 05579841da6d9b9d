// A party's screens, played through and checked for their layout. See harness/layout.ts.

import type { Page } from "@playwright/test";
import { RenameT, SetReadyT, VoteT } from "#generated/shell_generated";
import { withoutGpu } from "./harness/chromium";
import { Guest } from "./harness/guest";
import { checkLayout, expect, test } from "./harness/layout";
import {
  chooseGame,
  gameCard,
  introduce,
  lobbyOf,
  openDisplay,
  shortDuels,
  startParty,
  television,
  titles,
  typeCode,
} from "./harness/party";
import { button, heading } from "./harness/shell";

test.use({ launchOptions: withoutGpu });

async function guests(link: string, names: string[]): Promise<Guest[]> {
  const all: Guest[] = [];
  for (const [number, name] of names.entries()) {
    all.push(await Guest.join(link));
    all[number].request("Rename", new RenameT(name, 13 * number + 1));
  }
  return all;
}

test("the layout of joining a party by hand, and of choosing its game", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const [ada, bea] = [await newVisitor(), await newVisitor()];
  const { link, code } = await startParty(ada, url, "Ada");
  await button(ada, /^Invite/).tap();
  await ada.getByRole("radio", { name: "Ask me" }).click();
  await expect(ada.getByRole("radio", { name: "Ask me" })).toBeChecked();
  await checkLayout(ada, "party: the invitation");
  await button(ada, "Close").tap();

  await typeCode(bea, url, code);
  await heading(bea, "Who is playing?").waitFor();
  await checkLayout(bea, "party: a newcomer");
  await introduce(bea, "Bea", "Frog");
  await heading(bea, "At the door").waitFor();
  await expect(ada.getByRole("alert")).toContainText("Bea asks to come in.");
  await checkLayout(ada, "party: somebody asks to come in", { within: ".knock" });
  await button(ada, "Let in").tap();
  await button(bea, "Ready").tap();
  await expect(ada.getByRole("img", { name: "Bea is ready" })).toBeVisible();

  const others = await guests(link, ["Wolfeschlegelsteinha", "Dot", "Eli", "Fay", "Gus", "Hal"]);
  others[2].request("SetReady", new SetReadyT(true));
  await expect(gameCard(ada, titles.dungeon)).toContainText("A race, on 8 boards");
  await checkLayout(ada, "party: the lobby");

  const display = await openDisplay(await newVisitor(television), link);
  await button(ada, "Call a vote").tap();
  await gameCard(bea, titles.towers).tap();
  others.forEach((guest, number) => {
    guest.request("Vote", new VoteT(number < 4 ? "towers" : "voxel"));
  });
  await expect(gameCard(display, titles.towers).getByRole("img", { name: "Votes: 5" })).toBeVisible();
  await checkLayout(bea, "party: a vote");
  if (await heading(ada, /^Vote/).isVisible()) await gameCard(ada, titles.dungeon).tap();
  await expect(lobbyOf(bea, titles.towers)).toBeVisible();
  await expect(heading(display, titles.towers)).toBeVisible();
  await checkLayout(display, "party: the big screen");

  await button(ada, "Playlist").tap();
  for (const title of [titles.calabash, titles.voxel]) await button(ada.getByRole("dialog"), title).tap();
  await checkLayout(ada, "party: a playlist");
  await button(ada, "Close").tap();
  await button(ada, `Next: ${titles.calabash}`).tap();
  await expect(bea.getByText(`To come: ${titles.voxel}`)).toBeVisible();

  await button(ada, "Bea").tap();
  await checkLayout(ada, "party: a member");
  await button(ada, "Make Bea the leader").tap();
  await button(ada, "Hand over").tap();
  await expect(ada.getByRole("dialog")).toHaveCount(1);
  await button(ada, "Close").tap();
  await bea.getByRole("radio", { name: "Winner stays" }).click();
  await expect(bea.getByRole("radio", { name: "Duel" })).toBeChecked();
  await expect(ada.getByText("No. 6 in line")).toBeVisible();
  await checkLayout(ada, "party: a queue");
  await bea.getByRole("radio", { name: "Round robin" }).click();
  await button(bea, "Start").tap();
  await button(bea, "Menu").tap();
  await button(bea, "Standings").tap();
  await expect(bea.locator(".round-matches").last().locator("li")).toHaveCount(4);
  await checkLayout(bea, "party: a round robin");
});

test("@full the layout of a knockout, its podium and its history", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: shortDuels });
  const pages = [await newVisitor(), await newVisitor(), await newVisitor()];
  const [ada, bea, cy] = pages;
  const { link } = await startParty(ada, url, "Ada");
  for (const [page, name] of [
    [bea, "Wolfeschlegelsteinha"],
    [cy, "Cy"],
  ] as const) {
    await page.goto(link);
    await introduce(page, name);
    await heading(page, "Lobby").waitFor();
  }
  const display = await openDisplay(await newVisitor(television), link);
  await chooseGame(ada, titles.calabash);
  await ada.getByRole("radio", { name: "Knockout" }).click();
  const duel = async (rivals: Page[]): Promise<Page> => {
    await button(ada, "Start").tap();
    for (const page of rivals) await button(page.locator(".match"), "Ready").tap();
    await display.locator(".on-display .squad").first().waitFor();
    const result = await heading(rivals[0], /^YOU (WIN|LOSE)$/).innerText();
    return rivals[result === "YOU WIN" ? 0 : 1];
  };

  // The first seed has the bye.
  const finalist = await duel([bea, cy]);
  await button(ada, "Lobby").tap();
  await expect(display.locator(".bracket")).toContainText("bye");
  await checkLayout(ada, "party: a bracket");
  const champion = await duel([ada, finalist]);
  await checkLayout(ada, "party: a result", { within: ".fight-result" });
  await button(ada, "Standings").tap();
  await expect(ada.getByText("Champion:")).toContainText(["Ada", "Wolf", "Cy"][pages.indexOf(champion)]);
  await checkLayout(ada, "party: the evening");
  await button(ada, "Close").tap();

  await button(ada, "Lobby").tap();
  await button(ada, "End the evening").tap();
  await button(ada, "End the evening").last().tap();
  await display.locator(".podium").waitFor();
  await checkLayout(ada, "party: the podium");
  await checkLayout(display, "party: the podium on the big screen");
  for (const part of [".podium", ".standings"])
    await expect(display.locator(part)).toBeInViewport({ ratio: 1 });

  await cy.goto(`${url}#/evenings`);
  await cy.locator(".past-evening").waitFor();
  await checkLayout(cy, "party: past evenings");
  await cy.locator(".past-evening").tap();
  await cy.goto(
    url + (await cy.getByRole("link", { name: "Replay", exact: true }).first().getAttribute("href")),
  );
  await expect(cy.locator(".squad .avatar")).toHaveCount(2);
});
