// What the people at a party do, by the words on the screen.

import { expect, type Locator, type Page } from "@playwright/test";
import { button, heading } from "./shell";

export const titles = {
  royale: "Survival2D",
  voxel: "Cybrion",
  calabash: "Calabash Kids vs Monsters",
  dungeon: "Undefined Behaviour",
  towers: "Tower Defense",
};

/** Both squads tire at once, so a duel is over within seconds. */
export const shortDuels = `
game = "calabash"
version = 1
match = { countdown = 1, fatigue_after = 1, fatigue = 25 }
`;

export const lobbyOf = (page: Page, title: string): Locator => heading(page, `${title} Lobby`);

export const gameCard = (page: Page, title: string): Locator =>
  page.locator(".game-card", { hasText: title });

/** On the screen that a newcomer gets on the way in. */
export async function introduce(page: Page, name: string, animal?: string): Promise<void> {
  await page.getByLabel("What should others call you?").fill(name);
  if (animal) await page.getByRole("radio", { name: animal }).check();
  await button(page, "Join").click();
}

export async function startParty(
  page: Page,
  url: string,
  name: string,
): Promise<{ link: string; code: string }> {
  await page.goto(url);
  await button(page, "Start a party").click();
  await introduce(page, name);
  return { code: await page.locator(".join-code b").innerText(), link: page.url() };
}

export async function typeCode(page: Page, url: string, code: string): Promise<void> {
  await page.goto(url);
  await page.getByLabel("A party’s code").fill(code);
  await button(page, "Join").click();
}

export const television = { viewport: { width: 1280, height: 720 }, hasTouch: false };

export async function openDisplay(page: Page, link: string): Promise<Page> {
  await page.goto(link);
  await button(page, "This is the big screen").click();
  await page.locator(".display").waitFor();
  return page;
}

export async function chooseGame(leader: Page, title: string): Promise<void> {
  await gameCard(leader, title).click();
  await expect(lobbyOf(leader, title)).toBeVisible();
}

/** Points by name. */
export function standingsOn(page: Page): Promise<Record<string, number>> {
  return page
    .locator(".standings tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map((row) => [
          row.querySelector("bdi").textContent,
          Number(row.querySelector(".points").textContent),
        ]),
      ),
    );
}
