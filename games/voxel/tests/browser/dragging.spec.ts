import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, createWorld, nearSighted } from "./builder";

test("with no pointer lock, as on an iPad, a drag looks round and a click builds", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const ada = new Builder(await newVisitor(nearSighted(url)));
  const { page } = ada;
  await page.addInitScript(() => {
    delete Element.prototype.requestPointerLock;
    delete Document.prototype.exitPointerLock;
  });
  await page.goto(`${url}#/voxel`);
  await createWorld(page, "Flat");
  await button(page, "Play").click();
  await expect(page.getByText("Look round")).toBeVisible();
  await ada.takePointer();

  const level = await ada.until(() => true);
  await page.mouse.down();
  await page.mouse.move(240, 180, { steps: 3 });
  await page.mouse.up();
  const lowered = await ada.until(({ pitch }) => pitch < level.pitch - 0.6);
  await page.mouse.move(300, 100);
  const { pitch, hud } = await ada.sees("soil[type=grass]");
  expect(pitch, "the view stays when no button is down").toBe(lowered.pitch);
  expect(hud.canUndo, "a drag breaks nothing").toBe(false);

  await page.keyboard.press("Digit5");
  await ada.click("right");
  await ada.sees("glass");

  // Closing a menu is when the pointer would be locked again.
  await page.keyboard.press("Escape");
  await button(page, "Back to the game").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.mouse.move(300, 100);
  await ada.click("left");
  await ada.sees("soil");
});
