import { readFileSync, writeFileSync } from "node:fs";
import { runParlor } from "../../../../tests/browser/harness/host";
import { button, openReplays } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Pilot } from "./pilot";

test("a recorded match opens from a file, and can be scrubbed, followed, looked round and saved", async ({
  startHost,
  newVisitor,
}, testInfo) => {
  const file = testInfo.outputPath("match.replay");
  const { ticks, winner } = JSON.parse(
    runParlor("simulate", "royale", "--set", "players=6", "--record", file).stdout,
  );
  expect(JSON.parse(runParlor("inspect", file).stdout)).toMatchObject({
    kind: "replay",
    game: "royale",
    ticks,
    winner,
    complete: true,
  });

  const page = await newVisitor();
  const viewer = new Pilot(page);
  await page.goto((await startHost()).url);
  await page.getByRole("link", { name: "Replays" }).click();
  await expect(page.getByText("You have no replays yet")).toBeVisible();
  await page.getByLabel("Open a file").setInputFiles(file);
  const position = page.getByRole("slider", { name: "Position" });
  await expect(page.locator(".marks button")).toHaveCount(5);
  await expect(position).not.toHaveValue("0");

  await test.step("it plays fast, pauses, and seeks both ways", async () => {
    await page.getByLabel("Speed").selectOption("8");
    await expect.poll(async () => Number(await position.inputValue())).toBeGreaterThan(600);
    await button(page, "Pause").click();
    const state = ({ hud }) => hud.everybody.map(({ name, health, life }) => ({ name, health, life }));
    const tick = await position.inputValue();
    await position.fill(`${ticks}`);
    await expect(page.getByText(`Won by ${winner}`)).toBeVisible();
    const end = await viewer.until(({ hud }) => hud.alive === 1);
    expect(state(end).find(({ life }) => life === 0).name).toBe(winner);
    await position.fill(tick);
    await viewer.until(({ hud }) => hud.alive > 1);
  });

  await test.step("the camera follows anybody, or goes free", async () => {
    await page.getByLabel("Camera").selectOption("3");
    const followed = await viewer.until(({ hud }) => hud.everybody[3].own);
    expect(followed.eye).toEqual(followed.hud.everybody[3].at);
    await page.mouse.move(200, 120);
    await page.mouse.down();
    await page.mouse.move(170, 150);
    await page.mouse.up();
    await expect(page.getByLabel("Camera")).toHaveValue("-1");
    await viewer.until(({ eye }) => eye.x > followed.eye.x && eye.y < followed.eye.y);
  });

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save as a file" }).click();
  expect(readFileSync(await (await download).path()).equals(readFileSync(file))).toBe(true);

  await test.step("one that is cut short plays up to the cut, and what is no replay is refused", async () => {
    const whole = readFileSync(file);
    writeFileSync(file, whole.subarray(0, whole.length / 2));
    const cut = JSON.parse(runParlor("inspect", file).stdout);
    expect(cut).toMatchObject({ complete: false, winner: null });
    await page.getByRole("link", { name: "Replays" }).click();
    await page
      .getByLabel("Open a file")
      .setInputFiles({ name: "x.replay", mimeType: "text/plain", buffer: Buffer.from("hi") });
    await expect(page.getByText("That file cannot be opened: it is not a replay.")).toBeVisible();
    await page.getByLabel("Open a file").setInputFiles(file);
    await position.fill(`${cut.ticks}`);
    await expect(page.getByText("The recording stops here")).toBeVisible();
  });

  const rows = await openReplays(page);
  await button(rows.first(), "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(rows).toHaveCount(1);
});

test("a replay of codec 2 shows cars, smoke and an airdrop, and plays to its end", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  const viewer = new Pilot(page);
  const { url } = await startHost();
  const position = page.getByRole("slider", { name: "Position" });
  await page.goto(url);
  await page.getByRole("link", { name: "Replays" }).click();
  await page.getByLabel("Open a file").setInputFiles("games/royale/tests/fixtures/codec-2.replay");
  await expect(position).not.toHaveValue("0");
  await button(page, "Pause").click();
  await viewer.until(({ cars }) => cars.length > 0);
  expect(viewer.scenery.buildings.length).toBeGreaterThan(0);
  let tick = 0;
  const skipAhead = () => {
    tick += 120;
    return position.fill(`${tick}`);
  };
  await viewer.until(({ smokes }) => smokes.length > 0, skipAhead);
  await viewer.until(({ airdrops }) => airdrops.length > 0, skipAhead);
  await position.fill(await position.getAttribute("max"));
  await viewer.until(({ hud }) => hud.alive <= 2);
});
