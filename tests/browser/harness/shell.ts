// What a visitor does in the shell, by the words on the screen.

import { expect, type Locator, type Page } from "@playwright/test";

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: true });

export const heading = (page: Page, name: string | RegExp): Locator => page.getByRole("heading", { name });

export async function arrive(page: Page, url: string, name: string): Promise<void> {
  await page.goto(url);
  await button(page, /^Change your name/).click();
  await page.getByLabel("What should others call you?").fill(name);
  await button(page, "Save").click();
  await expect(button(page, `Change your name: ${name}`)).toBeVisible();
}

/** From the home page. Returns the room's link. */
export async function makeRoom(page: Page, game = "Survival2D"): Promise<string> {
  await page.getByRole("link", { name: game }).click();
  await button(page, "Make a room").click();
  await expect(heading(page, "Lobby")).toBeVisible();
  return page.url();
}

export async function joinRoom(page: Page, link: string, name: string): Promise<void> {
  await arrive(page, new URL("/", link).href, name);
  await page.goto(link);
  await expect(heading(page, "Lobby")).toBeVisible();
}

/** For a newcomer to a room that has people in it, who keeps the name that they are offered. */
export async function followLink(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await button(page, "Join").click();
}

/** Presses a button in the dialog about another member of a lobby. */
export async function useMemberTool(page: Page, name: string, tool: string): Promise<void> {
  await button(page, name).click();
  await button(page, `${tool} ${name}`).click();
  if (tool === "Remove") await button(page, "Remove").click();
  else await button(page, "Close").click();
}

export async function fillSetting(page: Page, label: string, value: string): Promise<void> {
  const field = page.getByRole("textbox", { name: label });
  await field.fill(value);
  await field.blur();
}

/** Adds options to each room that the page makes: a seed, for a button such as Play that offers none. */
export async function fixOptions(page: Page, options: Record<string, number>): Promise<void> {
  await page.route("**/api/rooms", (route) => {
    const room = route.request().postDataJSON();
    return route.continue(room ? { postData: { ...room, options: { ...room.options, ...options } } } : {});
  });
}

/**
 * Opens the list of replays, and returns its rows. The page fetches the list once, and that request can overtake
 * a Leave that went by the socket, so it reloads until there is a row.
 */
export async function openReplays(page: Page): Promise<Locator> {
  await page.getByRole("link", { name: "Replays" }).click();
  await page.waitForURL(/#\/replays$/);
  const rows = page.locator(".replay-row");
  await expect(async () => {
    await page.locator(".replay-row, .empty").first().waitFor();
    if ((await rows.count()) === 0) await page.reload();
    await expect(rows.first()).toBeVisible({ timeout: 2000 });
  }).toPass();
  return rows;
}

export async function say(page: Page, text: string): Promise<void> {
  const field = page.getByRole("textbox", { name: "Chat" });
  await field.fill(text);
  await field.press("Enter");
}
