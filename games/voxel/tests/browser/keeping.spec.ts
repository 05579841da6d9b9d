// A world is kept through a full disk, and what is downloaded can be put back.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Caller } from "../../../../tests/browser/harness/api";
import { type Host, runParlor } from "../../../../tests/browser/harness/host";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { SmallDisk } from "../../../../tests/browser/harness/small-disk";
import { expect, test } from "../../../../tests/browser/harness/test";
import { type Builder, createWorld, enterFlatWorld, nearSighted } from "./builder";

const [saved, failing] = [0, 2];

/** With one block of glass in sight, which is saved. */
async function buildOn(host: Host, page: Page): Promise<Builder> {
  const builder = await enterFlatWorld(page, host.url);
  await builder.lookDown(35);
  await page.keyboard.press("Digit5");
  await builder.click("right");
  await builder.sees("glass");
  await builder.until(({ hud }) => hud.saving === saved);
  return builder;
}

/** Whatever the host frees is taken at once, until its saves fail. */
async function breakGlassOnFullDisk(builder: Builder, disk: SmallDisk): Promise<void> {
  await builder.until(
    ({ hud }) => hud.saving === failing,
    () => disk.fill(),
  );
  await builder.click("left");
  await builder.sees("soil[type=grass]");
  await builder.click("right");
  await expect(builder.page.getByText("This world is out of space")).toBeVisible();
}

test("with the disk full, SIGTERM saves from the reserve, and the open tab returns to its world", async ({
  startHost,
  newVisitor,
}) => {
  const disk = await SmallDisk.mount(16);
  const host = await startHost(disk.settings);
  const builder = await buildOn(host, await newVisitor(nearSighted(host.url)));
  await breakGlassOnFullDisk(builder, disk);
  expect(await host.stop("SIGTERM")).toBe(0);
  await expect(heading(builder.page, "The host has stopped")).toBeVisible();

  disk.fill();
  await startHost({ ...disk.settings, port: host.port });
  await expect(heading(builder.page, "The host has stopped")).toBeHidden();
  await builder.takePointer();
  await builder.lookDown(35);
  await builder.sees("soil[type=grass]");
  disk.unmount();
});

test("a host that has lost edits says so, and exits with 1 @full", async ({ startHost, newVisitor }) => {
  const disk = await SmallDisk.mount(16);
  const host = await startHost(disk.settings);
  const builder = await buildOn(host, await newVisitor(nearSighted(host.url)));
  disk.fill();
  disk.run("truncate", "--size=0", `${disk.settings.data}/reserve`);
  await breakGlassOnFullDisk(builder, disk);
  disk.run("rm", `${disk.settings.data}/reserve`);
  disk.fill();
  host.killed = true;
  expect(await host.stop("SIGTERM")).toBe(1);
  expect(host.printed.stderr).toContain("changes in 1 of the open worlds and games are lost");
  disk.unmount();
});

test("@wine the owner puts a download back past the upload limit, by the page and by the command", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost({ flags: ["--max-upload-mb", "1"] });
  const visitor = await Caller.arrive(host.url);
  const { id } = await visitor.ask("POST", "documents/new", { game: "voxel", kind: "world", name: "Large" });
  const download = Buffer.from(await (await visitor.call("GET", `documents/${id}/content`)).arrayBuffer());
  const file = test.info().outputPath("large.world");
  // SQLite ignores what follows its last page.
  writeFileSync(file, Buffer.concat([download, Buffer.alloc(3 * 2 ** 20)]));

  const page = await newVisitor();
  await page.goto(`${host.url}#/voxel`);
  await page.getByLabel("Upload").setInputFiles(file);
  await expect(page.getByText("an upload has at most 1 MB")).toBeVisible();
  await page.goto(host.ownerLink);
  await page.getByRole("link", { name: "Cybrion" }).click();
  await page.getByLabel("Upload").setInputFiles(file);
  await expect(button(page, "Play Large")).toHaveCount(1);

  expect(runParlor("world", "add", file, "--data", host.settings.data)).toMatchObject({
    status: 0,
    stderr: "",
  });
  await page.reload();
  await expect(button(page, "Play Large")).toHaveCount(2);
});

test("damage that came after a world was stored is named at a download and at a copy", async ({
  startHost,
  newVisitor,
}) => {
  const sample = "../shared/samples/cases/world-bad-page/damaged.world";
  test.skip(!existsSync(sample), "the samples are not here");
  const host = await startHost();
  const page = await newVisitor();
  await page.goto(`${host.url}#/voxel`);
  await createWorld(page, "Flat");
  const files = `${host.settings.data}/documents`;
  writeFileSync(`${files}/${readdirSync(files)[0]}`, readFileSync(sample));

  for (const action of ["Download", "Duplicate"]) {
    await button(page, action).click();
    await expect(page.getByRole("dialog")).toContainText("The chunk at -1, 1, 0 is damaged");
    await button(page, "Close").click();
  }
});
