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

export async function say(page: Page, text: string): Promise<void> {
  const field = page.getByRole("textbox", { name: "Chat" });
  await field.fill(text);
  await field.press("Enter");
}
