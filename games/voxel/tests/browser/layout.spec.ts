// The layout of Cybrion's screens. See tests/browser/harness/layout.ts.

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { SayT } from "#generated/shell_generated";
import { Saving } from "#generated/voxel_generated";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { Guest } from "../../../../tests/browser/harness/guest";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { button, followLink, heading } from "../../../../tests/browser/harness/shell";
import { SmallDisk } from "../../../../tests/browser/harness/small-disk";
import { Builder, createWorld, nearSighted, seatsFor } from "./builder";

test.use({ launchOptions: withoutGpu });

/** Nine slots cannot each have 40 px across a phone. */
const dense = ".hotbar button";

/** Nothing may lie over the place that the player aims at, but for Click to play and the cross itself. */
const playing = ({ width, height, touch }) => {
  const cross = {
    left: width / 2 - 30,
    right: width / 2 + 30,
    top: height / 2 - 30,
    bottom: height / 2 + 30,
  };
  return { dense, ...(touch && { inView: { "the cross": [cross] } }), ignore: ".crosshair" };
};

async function checkDialog(page: Page, state: string, opener: string): Promise<void> {
  const dialog = page.locator("dialog").nth(await page.locator("dialog").count());
  await button(page, opener).first().tap();
  await dialog.waitFor();
  await checkLayout(page, `voxel: ${state}`, { dense });
  await button(dialog, "Close").last().tap();
}

async function useTool(page: Page, name: string): Promise<void> {
  await button(page, "Tools").tap();
  await button(page.getByRole("dialog"), name).tap();
}

test("the layout of Cybrion's worlds", async ({ startHost, newVisitor }, testInfo) => {
  const page = await newVisitor();
  await page.goto(`${(await startHost()).url}#/voxel`);
  await heading(page, "Your worlds").waitFor();
  await checkLayout(page, "voxel: no worlds");
  await createWorld(page, "The castle by the long lake, with its harbour");
  await checkDialog(page, "renaming a world", "Rename");
  await checkDialog(page, "downloading a world", "Download");
  await checkDialog(page, "deleting a world", "Delete");

  const folder = testInfo.outputPath("data/documents");
  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), "");
  await button(page, "Play").tap();
  await page.getByText("This world cannot be opened").waitFor();
  await checkLayout(page, "voxel: a world that cannot be opened");

  await page.goBack();
  await createWorld(page, "Second");
  await expect(page.locator(".document", { hasText: "Last played" })).toContainText("The castle");
  await checkLayout(page, "voxel: worlds");
});

test("the layout of building in Cybrion", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor(nearSighted(url));
  const ada = new Builder(page);
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").tap();
  await page.locator(".lesson").waitFor();
  await checkLayout(page, "voxel: the first lesson", playing);

  await useTool(page, "Mark a corner");
  await button(page, "Mark the other corner").tap();
  await useTool(page, "Fill");
  await button(page, "Fly").tap();
  await useTool(page, "Mark a corner");
  await button(page, "Mark the other corner").waitFor();
  await checkLayout(page, "voxel: flying, with one corner marked", playing);

  await button(page, "Mark the other corner").tap();
  await useTool(page, "Copy");
  await ada.until(({ hud }) => hud.canPaste);
  await checkLayout(page, "voxel: a box is marked", playing);
  await useTool(page, "Paste");
  await button(page, "Turn").tap();
  await ada.until(({ paste }) => paste?.turns === 1);
  await checkLayout(page, "voxel: the paste preview", playing);
  await button(page, "Paste here").tap();
  await useTool(page, "Unmark");
  await page.locator(".selection-info").waitFor({ state: "detached" });
  await checkLayout(page, "voxel: playing", playing);
});

test("@full the layout of Cybrion's panels, and of a visit", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor(nearSighted(url));
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").tap();
  await checkDialog(page, "the blocks", "Blocks");
  const friend = await Guest.join(page.url());
  await checkDialog(page, "the menu", "Menu");
  await checkDialog(page, "voice", "Voice");

  await button(page, "Tools").tap();
  await page.getByLabel("Friends may build").uncheck();
  await expect(page.getByLabel("Role of").locator(":checked")).toHaveText("Visitor");
  await checkLayout(page, "voxel: the tools");
  await checkDialog(page, "moving home", "Make this home");
  await button(page, "Close").tap();

  friend.request("Say", new SayT("Come and see the tower that I have built behind the hill!", false));
  await page.getByText("Come and see").waitFor();
  await checkLayout(page, "voxel: a line of chat", playing);
  await button(page, "Chat").tap();
  await checkLayout(page, "voxel: typing", { within: ".match-chat" });

  const visitor = await newVisitor(nearSighted(url));
  await followLink(visitor, page.url());
  await visitor.getByText("You are visiting").waitFor();
  await checkLayout(visitor, "voxel: visiting", playing);
});

test("@full the layout of a shared world's panels, and of a Build Battle", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({
    rules: 'game = "voxel"\nversion = 1\nbattle = { gathering = 3, visit = 120 }\n',
  });
  const page = await newVisitor(nearSighted(url));
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await checkDialog(page, "a lasting link", "Lasting link");
  await button(page, "Play").tap();
  await useTool(page, "Mark a corner");
  await button(page, "Mark the other corner").tap();
  await useTool(page, "Fill");
  const friend = await newVisitor(nearSighted(url));
  await friend.goto(page.url());
  await button(friend, "Join").tap();
  for (const [panel, field, action] of [
    ["Map", "Name this place", "Add"],
    ["Clips", "Name for the marked box", "Keep"],
    ["Plots", "", "Claim the marked box"],
    ["History", "Name for the world as it is now", "Take"],
  ]) {
    await useTool(page, panel);
    if (field) await page.getByLabel(field).fill("The castle by the long lake, with its harbour");
    await button(page, action).tap();
    await button(page, "Delete").waitFor();
    await checkLayout(page, `voxel: ${panel}`, { ignore: ".map *" });
    await button(page, "Close").tap();
  }
  await useTool(page, "History");
  await button(page, "Preview").tap();
  await button(page, "Roll back").waitFor();
  await page.locator(".toast").waitFor({ state: "hidden" });
  await checkLayout(page, "voxel: a rollback's preview", playing);
  await button(page, "Roll back").tap();

  await useTool(page, "Build Battle");
  await checkLayout(page, "voxel: starting a battle");
  await button(page, "Start").tap();
  await button(page, "I am done").waitFor();
  await checkLayout(page, "voxel: a battle", playing);
  for (const one of [page, friend]) await button(one, "I am done").tap();
  await button(friend, "Give 3 of 5").waitFor();
  await checkLayout(friend, "voxel: a vote", playing);
  for (const one of [friend, page]) await button(one, "Give 3 of 5").tap();
  await button(page, "Back to the world").waitFor();
  await checkLayout(page, "voxel: a battle's results");
});

test("the layout of watching in Cybrion", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: seatsFor(2) });
  const page = await newVisitor(nearSighted(url));
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").tap();
  await page.locator(".lesson").waitFor();
  await Guest.join(page.url());

  const watcher = await newVisitor(nearSighted(url));
  await followLink(watcher, page.url());
  await button(watcher, "Next builder").tap();
  await new Builder(watcher).until(({ hud }) => hud.arrived && hud.people[1]?.followed);
  await checkLayout(watcher, "voxel: watching", { inView: { "who is watched": ".watching" } });
});

test("the layout of a world that cannot be saved", async ({ startHost, newVisitor }) => {
  const disk = await SmallDisk.mount(16);
  const { url } = await startHost(disk.settings);
  const page = await newVisitor(nearSighted(url));
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").tap();
  await useTool(page, "Mark a corner");
  await new Builder(page).until(
    ({ hud }) => hud.saving === Saving.Failing,
    () => disk.fill(),
  );
  await checkLayout(page, "voxel: the host cannot save", playing);
  disk.unmount();
});
