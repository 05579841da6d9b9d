import { readFileSync } from "node:fs";
import { runParlor } from "./harness/host";
import { checkLayout, expect, test } from "./harness/layout";
import { addPack, dropPack } from "./harness/packs";
import { titles } from "./harness/party";
import { arrive, button, heading } from "./harness/shell";

const isle = (coins: number): string => `
game = "towers"
version = 1
title = "<b>Isle</b>"
[maps.isle]
based_on = "meadow"
name = { en = "Storm isle", ru = "Грозовой остров" }
coins = ${coins}
`;

test("a mistake is told, a pack is replaced behind its link, and a lobby chooses it", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const [ada, bo] = [await newVisitor(), await newVisitor()];
  await arrive(ada, url, "Ada");
  await ada.getByRole("link", { name: titles.towers }).click();
  await ada.getByLabel("Add a pack").waitFor({ state: "attached" });
  await dropPack(ada, isle(400).replace("coins", "coyns").replace('"meadow"', '"medow"'));
  await expect(ada.getByRole("alert")).toContainText(/pack\.toml.*line 6.*maps\.isle\.based_on.*meadow/);
  await checkLayout(ada, "packs: mistakes");
  await button(ada, "Close").click();

  await addPack(ada, isle(400));
  await expect(ada.getByText("Adds: Storm isle")).toBeVisible();
  const download = await ada.getByRole("link", { name: "Download <b>Isle</b>" }).getAttribute("href");
  const link = `${url}#/towers/pack/${download.split("/").at(-2)}`;
  await dropPack(ada, isle(777));
  await button(ada, "Replace").click();
  await expect(button(ada, "<b>Isle</b>")).toHaveCount(1);
  await expect(ada.locator(".toast")).toBeEmpty();
  await checkLayout(ada, "packs: chosen");

  await bo.goto(link);
  await expect(button(bo, "<b>Isle</b>")).toHaveAttribute("aria-pressed", "true");
  await button(bo, "Keep a copy").click();
  await button(bo, "Delete <b>Isle</b>").waitFor();
  await button(bo, "<b>Isle</b>").click();
  await button(bo, "Make a room").click();
  await expect(heading(bo, "Lobby")).toBeVisible();
  await bo.getByRole("radio", { name: "Campaign" }).click();
  await expect(bo.getByRole("radio", { name: "Storm isle" })).toHaveCount(0);
  await bo.getByRole("combobox", { name: "Pack" }).selectOption("<b>Isle</b>");
  await bo.getByRole("radio", { name: "Storm isle" }).click();
  await checkLayout(bo, "packs: lobby");
  await button(bo, /^Start/).click();
  await expect(bo.getByRole("status", { name: "Coins" })).toHaveText(/^7[78]\d$/);
});

test("@wine each game's starter pack downloads, and is taken as it is", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor();
  for (const game of Object.keys(titles)) {
    const file = test.info().outputPath(`${game}.zip`);
    await page.goto("about:blank");
    await page.goto(`${url}#/${game}`);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Starter pack" }).click();
    await (await download).saveAs(file);
    expect(runParlor("validate", file)).toMatchObject({ status: 0, stderr: "" });
    await page.getByLabel("Add a pack").setInputFiles(file);
    await expect(page.getByText(/^Adds: /)).toBeVisible();
  }
});

test("@wine simulate compares a pack over many seeds, and draws a report", async ({
  newVisitor,
  writeFile,
}) => {
  const report = test.info().outputPath("report.html");
  const pack = writeFile(
    "weak.toml",
    'game = "towers"\nversion = 1\ntitle = "<i>Weak"\nclassic.castle = 1\nclassic.coins = 0',
  );
  const { stdout, stderr } = runParlor(
    "simulate",
    "towers",
    "--runs",
    "4",
    "--compare",
    pack,
    "--report",
    report,
  );
  expect(stderr, "progress is only for a terminal").toBe("");
  expect(JSON.parse(stdout)).toMatchObject({
    runs: 4,
    win_rates: { defenders: { wins: 4, interval: [0.5101, 1] } },
    with_pack: { win_rates: { defenders: { wins: 0 } } },
    change: { win_rates: { defenders: { mean: -1 } } },
  });
  const page = await newVisitor();
  await page.setContent(readFileSync(report, "utf8"));
  await expect(page.getByText("<i>Weak").first()).toBeVisible();
  await expect(page.locator("svg").first()).toBeVisible();
});
