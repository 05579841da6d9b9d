import { readFileSync } from "node:fs";
import { runParlor } from "../../../../tests/browser/harness/host";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { enterFlatWorld, nearSighted } from "./builder";

test("a box is kept and downloaded; dropped again it is turned, mirrored, placed and undone", async ({
  startHost,
  newVisitor,
}, testInfo) => {
  const { url } = await startHost();
  const page = await newVisitor(nearSighted(url));
  const ada = await enterFlatWorld(page, url);
  await ada.markStrip();
  for (const key of ["Digit5", "f"]) await page.keyboard.press(key);
  await ada.sees("glass");

  await page.keyboard.press("l");
  await page.getByLabel("Name for the marked box").fill("Nhà kính");
  await button(page, "Keep").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("Nhà kính.schem");
  const file = testInfo.outputPath("kept.schem");
  await download.saveAs(file);
  expect(JSON.parse(runParlor("inspect", file).stdout)).toMatchObject({
    kind: "schematic",
    size: [1, 1, 4],
    non_air_blocks: 4,
  });
  await ada.closePanel();
  for (const key of ["z", "x"]) await page.keyboard.press(key);
  await ada.sees("soil[type=grass]");

  await ada.drop("cut.schem", readFileSync(file).subarray(0, 40));
  await expect(page.getByText("it is cut short")).toBeVisible();
  await ada.drop("Strip.schem", readFileSync(file));
  await ada.until(({ paste }) => paste && paste.box.max.z - paste.box.min.z === 4);
  for (const key of ["r", "f"]) await page.keyboard.press(key);
  await ada.until(({ paste }) => paste?.mirrored && paste.box.max.x - paste.box.min.x === 4);
  await page.keyboard.press("v");
  await ada.sees("glass");
  await page.keyboard.press("z");
  await ada.sees("soil[type=grass]");
  await page.keyboard.press("l");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Strip/, /Nhà kính/]);
});
