import type { Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";
import { Builder } from "../tests/browser/builder";

/** In flight over new land, at the usual view distance. */
export const scene: Scene = {
  id: "voxel",

  async approach(page) {
    await page.getByLabel("Seed").fill("7");
    await button(page, "Create").click();
    return button(page, "Play My world");
  },

  async setUp(page) {
    const builder = new Builder(page);
    await builder.takePointer();
    await builder.takeOff();
    const { eye } = await builder.until(({ hud }) => hud.flying);
    await page.keyboard.down("Space");
    await builder.until((frame) => frame.eye.y > eye.y + 16);
    await page.keyboard.up("Space");
    await builder.lookDown(14);
  },

  async play(page) {
    await page.keyboard.down("KeyW");
    await page.waitForTimeout(1000);
  },

  async pose(page) {
    await page.keyboard.press("KeyT");
    await page.getByLabel("Teleport to").fill("300 130 -50");
    await page.keyboard.press("Enter");
    const builder = new Builder(page);
    await builder.until(({ eye, stats }) => eye.x > 0 && stats.columnsWaiting > 0);
    await builder.until(({ stats }) => stats.columnsWaiting === 0 && stats.tilesWaiting === 0);
    // The fog recedes by a share at each frame.
    for (let frame = 0; frame < 60; ++frame) await builder.until(() => true);
  },
};
