import { readFileSync } from "node:fs";
import { runParlor } from "../../../../tests/browser/harness/host";
import { arrive, button, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, createWorld, enterFlatWorld, nearSighted } from "./builder";

const saved = 0;

test("@quick @wine a build is seen by a friend at once, and is there after the host is killed", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ada, bea] = [
    new Builder(await newVisitor(nearSighted(host.url))),
    new Builder(await newVisitor(nearSighted(host.url))),
  ];
  await arrive(ada.page, host.url, "Ada");
  await ada.page.getByRole("link", { name: "Cybrion" }).click();
  await createWorld(ada.page, "<b>Лиса</b>");
  await button(ada.page, "Play <b>Лиса</b>").click();
  await ada.takePointer();
  await followLink(bea.page, ada.page.url());
  await bea.takePointer();
  for (const one of [ada, bea]) await one.lookDown(35);
  await bea.until(({ avatars }) => avatars[0]?.name === "Ada");

  await test.step("place, pick, break and undo", async () => {
    await ada.page.keyboard.press("Digit5");
    await ada.click("right");
    await bea.sees("glass");
    await bea.click("middle");
    await bea.until(({ hud }) => hud.slot === 4);
    await bea.click("left");
    await ada.sees("soil[type=grass]");
    await bea.page.keyboard.press("z");
    await ada.sees("glass");
  });

  await test.step("a visitor cannot build", async () => {
    await ada.page.keyboard.press("t");
    await ada.page.getByLabel("Role of").selectOption("Visitor");
    await expect(bea.page.getByText("You are visiting")).toBeVisible();
    await bea.click("left");
    await expect(bea.page.getByText("You are a visitor here")).toBeVisible();
  });

  await ada.until(({ hud }) => hud.saving === saved);
  await Promise.all([bea.page.close(), host.kill()]);
  await startHost({ port: host.port });
  await ada.page.goto(`${host.url}#/voxel`);
  await button(ada.page, "Play").click();
  await ada.takePointer();
  await ada.lookDown(35);
  await ada.sees("glass");
});

test("@full a newcomer is led to place a block, to fly and to mark a box", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const ada = await enterFlatWorld(await newVisitor(nearSighted(url)), url);
  const lesson = ada.page.locator(".lesson");
  await expect(lesson).toContainText("right-click to place");
  await ada.lookDown(35);
  await ada.click("right");
  await expect(lesson).toContainText("Press Space twice");
  await ada.takeOff();
  await expect(lesson).toContainText("press B");
  await ada.page.keyboard.press("b");
  await ada.page.keyboard.press("b");
  await ada.until(({ hud }) => hud.corners === 2);
  await ada.page.keyboard.press("x");
  await ada.until(({ hud }) => hud.corners === 0);
  await expect(lesson).toHaveCount(0);
});

test("the keys, the inventory and the box tools do what they say", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor(nearSighted(url));
  const ada = await enterFlatWorld(page, url);

  await page.keyboard.press("e");
  await page.getByRole("searchbox").waitFor();
  const search = page.getByRole("searchbox");
  await page.keyboard.type("emerald");
  await expect(search).toHaveValue("emerald");
  for (const [typed, first] of [
    ["oak door", "Oak door"],
    ["wood", "Acacia log"],
    ["gray", "Grey wool"],
    ["torches", "Torch"],
    ["stone", "Stone"],
  ]) {
    await search.fill(typed);
    await expect(page.locator(".items .best")).toHaveAttribute("title", first);
  }
  await search.fill("");
  await page.keyboard.type("wool red");
  await expect(page.getByRole("img", { name: /wool/ })).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(button(page, "Slot 1: Red wool")).toBeVisible();

  await ada.hasPointer();
  await ada.markStrip();
  await expect(page.getByText("1 × 1 × 4")).toBeVisible();
  await page.keyboard.press("f");
  await ada.sees("wool[color=red]");
  await page.keyboard.press("c");
  await ada.until(({ hud }) => hud.canPaste);
  await page.keyboard.press("v");
  await ada.until(({ paste }) => paste?.box.min.y === 0 && paste.box.max.z - paste.box.min.z === 4);
  await page.keyboard.press("r");
  await page.keyboard.press("PageUp");
  await ada.until(({ paste }) => paste?.box.min.y === 1 && paste.box.max.x - paste.box.min.x === 4);
  await ada.click("left");
  expect((await ada.until(({ paste }) => !paste)).stats.aimedAt).toBe("wool[color=red]");
  await page.keyboard.press("v");
  await ada.until(({ paste }) => paste);
  await page.keyboard.press("v");
  await ada.until(({ target }) => target?.min.y === 0);

  const downloaded = async (action: () => Promise<void>): Promise<Buffer> => {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return readFileSync(await download.path());
  };
  expect((await downloaded(() => page.keyboard.press("F2"))).subarray(1, 4).toString()).toBe("PNG");
  await page.keyboard.press("F3");
  await expect(page.getByText("x 0.5  y 0.0  z 0.5")).toBeVisible();
  await page.keyboard.press("F1");
  await expect(button(page, "Slot 1: Red wool")).toBeHidden();
  await page.keyboard.press("F1");

  await ada.takeOff();
  await ada.until(({ hud }) => hud.flying);
  await page.keyboard.down("Space");
  await ada.until(({ stats }) => stats.feet.y > 1);
  await page.keyboard.up("Space");
  await page.keyboard.down("ShiftRight");
  await ada.until(({ stats }) => stats.feet.y === 0);
  await page.keyboard.up("ShiftRight");
  await page.mouse.wheel(0, 100);
  await ada.until(({ hud }) => hud.slot === 1);

  await page.keyboard.press("t");
  const glb = await downloaded(() => button(page, "Export as glTF").click());
  const gltf = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)).toString());
  expect(gltf.materials.map(({ name }) => name)).toEqual(["wool-red"]);
  expect(gltf.accessors[gltf.meshes[0].primitives[0].attributes.POSITION].max).toEqual([1, 1, 4]);
  await page.getByLabel("Time of day").fill("0");
  await ada.until(({ day }) => day < 0.05);
  await page.getByLabel("Teleport to").fill("1000000, -20");
  await button(page, "Go").click();
  await ada.until(({ stats, hud }) => hud.arrived && stats.feet.x === 1000000.5 && stats.feet.y === 0);
  await page.keyboard.press("h");
  await ada.until(({ stats, hud }) => hud.arrived && stats.feet.x === 0.5);

  await page.evaluate(() => document.exitPointerLock());
  await expect(page.getByRole("dialog", { name: "Menu" })).toBeVisible();
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.requestPointerLock = () => Promise.reject(new Error("too soon after Esc"));
  });
  await button(page, "Back to the game").click();
  await expect(page.getByText("Click to play")).toBeVisible();
});

test("@full a phone walks, looks and builds by touch", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor({
    ...nearSighted(url),
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  const ada = new Builder(page);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").tap();
  await button(page, "Break").waitFor();

  await touch("touchStart", { x: 250, y: 200 });
  await touch("touchMove", { x: 250, y: 320 });
  await touch("touchEnd");
  await ada.sees("soil[type=grass]");
  await button(page, "Place").tap();
  await ada.sees("plank[type=oak]");
  await button(page, "Break").tap();
  await ada.sees("soil");
  await touch("touchStart", { x: 80, y: 600 });
  await touch("touchMove", { x: 80, y: 660 });
  await ada.until(({ stats }) => stats.feet.z < -1);
  await touch("touchEnd");

  await test.step("a button that goes away under a finger is let go", async () => {
    const finger = async (name: string, id: number) => {
      const box = await button(page, name).boundingBox();
      return { id, x: Number(box?.x) + 20, y: Number(box?.y) + 20 };
    };
    await button(page, "Fly").tap();
    const sink = await finger("Sink", 0);
    await touch("touchStart", sink);
    await touch("touchStart", sink, await finger("Walk", 1));
    await ada.until(({ hud }) => !hud.flying);
    await touch("touchEnd");
    await button(page, "Fly").tap();
    await ada.until(({ hud }) => hud.flying);
    await touch("touchStart", await finger("Jump or rise", 0));
    await ada.until(({ stats }) => stats.feet.y > 3);
    await touch("touchEnd");
    let height = 0;
    await ada.until(
      ({ stats }) => Math.abs(stats.feet.y - height) < 0.001,
      ({ stats }) => {
        height = stats.feet.y;
      },
    );
    expect(height).toBeGreaterThan(3);
  });
});

test("@wine worlds are renamed, duplicated, downloaded, uploaded and deleted", async ({
  startHost,
  newVisitor,
}, testInfo) => {
  const page = await newVisitor();
  await page.goto(`${(await startHost()).url}#/voxel`);
  await createWorld(page, "First");
  await button(page, "Rename").click();
  await page.getByRole("dialog").getByLabel("Name").fill('Nhà "của" tôi');
  await button(page, "Save").click();

  await button(page, "Download").click();
  for (const [link, extension] of [
    ["As one file", "world"],
    ["For the desktop Cybrion", "zip"],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: link }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(new RegExp(`^Nhà .của. tôi\\.${extension}$`));
    await download.saveAs(testInfo.outputPath(`saved.${extension}`));
  }
  await button(page, "Close").click();
  expect(JSON.parse(runParlor("inspect", testInfo.outputPath("saved.world")).stdout)).toMatchObject({
    kind: "world",
    name: 'Nhà "của" tôi',
    chunks: 0,
  });

  await button(page, "Duplicate").click();
  await expect(button(page, 'Play Nhà "của" tôi (copy)')).toBeVisible();
  const upload = page.getByLabel("Upload a world");
  for (const [count, file] of ["saved.world", "saved.zip"].entries()) {
    await upload.setInputFiles(testInfo.outputPath(file));
    await expect(page.locator(".document")).toHaveCount(3 + count);
  }
  await page.keyboard.press("Escape");
  await upload.setInputFiles({ name: "a.world", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await expect(page.getByText("That file cannot be opened")).toBeVisible();

  await button(page, "Delete").first().click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.locator(".document")).toHaveCount(3);
});
