import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { type Box, checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { button, fixOptions, followLink, heading } from "../../../../tests/browser/harness/shell";
import { openHall, outlinedCells, tapCell, watchOutlines } from "./hall";

test.use({ launchOptions: withoutGpu });

const bars = { "the bars": ".gauge" };
const targetColour = "#6fa8ff";

async function spellCells(page: Page): Promise<Box[]> {
  const cells = await outlinedCells(page, targetColour);
  expect(cells.length).toBeGreaterThan(50);
  return cells;
}

test("the layout of the dungeon", async ({ startHost, newVisitor, writeFile }) => {
  const { url } = await startHost();
  const page = await newVisitor({ reducedMotion: "reduce" });
  await watchOutlines(page);
  await openHall(page, url);
  await checkLayout(page, "dungeon: a map");

  await button(page, "Play this map").tap();
  await button(page, "Open").waitFor();
  const hud = { inView: { ...bars, "the belt": ".belt", Open: ".prompt" } };
  await checkLayout(page, "dungeon: the first turn", { inView: { ...hud.inView, "the tip": ".lesson" } });

  await button(page, "Pack").tap();
  await checkLayout(page, "dungeon: the pack", hud);
  await button(page, "Pack: Sekira III").tap();
  await checkLayout(page, "dungeon: a weapon's card", { inView: { ...bars, "the card": ".note" } });
  await button(page, "Cancel").tap();
  await button(page, "Pack").tap();

  for (const spell of ["Meteor", "Miasma"]) {
    await button(page, `Spell: ${spell}`).tap();
    await checkLayout(page, `dungeon: aiming ${spell}`, async () => ({
      inView: { ...bars, "the spell's cells": await spellCells(page), "the card's buttons": ".note .button" },
    }));
    await button(page, "Cancel").tap();
  }

  await tapCell(page, 0, -3);
  await heading(page, "Ogre").waitFor();
  await checkLayout(page, "dungeon: a mob's card", async () => ({
    inView: { ...bars, "the card": ".note", "the mob": await outlinedCells(page, "#ffffff") },
  }));

  await button(page, "Menu").tap();
  await checkLayout(page, "dungeon: the menu");
  await button(page, "Back to the game").tap();

  const watcher = await newVisitor();
  await followLink(watcher, page.url());
  await watcher.locator(".belt").waitFor();
  await checkLayout(watcher, "dungeon: watching", { inView: bars });
  await watcher.getByRole("toolbar").getByRole("button", { name: "Chat" }).tap();
  await watcher.keyboard.type("Step aside, and then throw the meteor at him!\n");
  await page.getByText("Step aside").waitFor();
  await button(page, "Wait").tap();
  await checkLayout(page, "dungeon: a line of chat", hud);
  await watcher.close();

  await button(page, "Weapon: Stick I").tap();
  await button(page, "Drop").tap();
  await button(page, "Weapon: empty").waitFor();
  await tapCell(page, 0, 0);
  await page.getByText("Tap it again to go there.").waitFor();
  await checkLayout(page, "dungeon: the card of an item on the floor", {
    inView: { ...bars, "the card": ".note" },
  });

  await button(page, "Spell: Firebolt").tap();
  await tapCell(page, 0, -3);
  await heading(page, "Victory!").waitFor();
  await checkLayout(page, "dungeon: the summary", { within: ".summary" });

  await page.goto(url + (await page.getByRole("link", { name: /replay/i }).getAttribute("href")));
  await page.locator(".replay-ending").waitFor();
  await checkLayout(page, "dungeon: a replay", { inView: bars });

  await fixOptions(page, { seed: 3 });
  await page.goto(`${url}#/dungeon`);
  // The replay has a Play button too.
  await heading(page, "Best runs").waitFor();
  await button(page, "Play").tap();
  await button(page, "Wait").tap();
  await page.getByText("Turn 1").waitFor({ state: "attached" });
  await page.goto(`${url}#/dungeon`);
  await button(page, /^Resume/).waitFor();
  await heading(page, "Best runs").waitFor();
  await checkLayout(page, "dungeon: its page");

  const den = readFileSync("games/dungeon/tests/fixtures/Den.tmx", "utf8");
  await page
    .getByLabel("Open a map")
    .setInputFiles(writeFile("Den.tmx", den.replace("SpawnPoint", "Nowhere")));
  await page.locator("dialog summary").first().waitFor();
  await checkLayout(page, "dungeon: a map with a problem");
});
