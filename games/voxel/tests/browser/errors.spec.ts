import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";

test("the reason why a world cannot be opened is translated", async ({ startHost, newVisitor }, testInfo) => {
  const page = await newVisitor({ locale: "ru-RU" });
  await page.goto(`${(await startHost()).url}#/voxel`);
  await button(page, "Создать").click();
  const play = button(page, /^Играть: /);
  await expect(play).toBeVisible();
  const folder = testInfo.outputPath("data/documents");
  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), "");
  await play.click();
  await expect(page.getByText("Ответ сервера: файл пуст.")).toBeVisible();
});
