import { addPack, seesSign, signPixels, startEmptyHost } from "../../../../tests/browser/harness/packs";
import { button, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, createWorld, nearSighted } from "./builder";

const pack = `
game = "voxel"
version = 1
[blocks.ruby]
based_on = "rock stone"
name = "Ruby block"
image = "sign.png"
`;

test("a friend sees a pack's block, and the world keeps it on an empty host", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const ada = new Builder(await newVisitor(nearSighted(url)));
  await ada.page.goto(`${url}#/voxel`);
  await addPack(ada.page, pack);
  await createWorld(ada.page, "Flat");
  await button(ada.page, "Play Flat").click();
  await ada.takePointer();
  expect(await signPixels(ada.page)).toBe(0);
  await ada.page.keyboard.press("e");
  await ada.page.getByRole("searchbox").fill("ruby");
  await ada.page.keyboard.press("Enter");
  await expect(button(ada.page, "Slot 1: Ruby block")).toBeVisible();
  await ada.lookDown(20);
  await ada.click("right");
  await ada.sees("ruby@");
  // With the block out of the hotbar, only the world can show the image.
  await ada.page.keyboard.press("e");
  await ada.page.getByRole("searchbox").fill("torch");
  await ada.page.keyboard.press("Enter");
  await expect(button(ada.page, "Slot 1: Torch")).toBeVisible();
  await ada.until(({ hud }) => hud.saving === 0);

  const bo = await newVisitor(nearSighted(url));
  await followLink(bo, ada.page.url());
  await new Builder(bo).takePointer();
  await seesSign(bo);
  await bo.close();

  const file = test.info().outputPath("flat.world");
  await ada.page.goto(`${url}#/voxel`);
  await button(ada.page, "Download").click();
  const download = ada.page.waitForEvent("download");
  await ada.page.getByRole("link", { name: "As one file" }).click();
  await (await download).saveAs(file);
  await ada.page.close();

  const other = await startEmptyHost(startHost);
  const cy = await newVisitor(nearSighted(other.url));
  await cy.goto(`${other.url}#/voxel`);
  await cy.getByLabel("Upload a world").setInputFiles(file);
  await button(cy, "Play Flat").click();
  await new Builder(cy).takePointer();
  await seesSign(cy);
});
