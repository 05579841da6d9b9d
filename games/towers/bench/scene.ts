import type { Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";
import { clickTile } from "../tests/browser/board";

/** The key that picks each tower, and its column and row. */
const towers = [
  [1, 2, 3],
  [2, 4, 2],
  [3, 5, 3],
  [4, 4, 3],
  [5, 5, 2],
  [1, 7, 2],
  [3, 7, 4],
  [2, 8, 3],
  [4, 8, 4],
  [5, 7, 3],
  [1, 10, 4],
  [3, 11, 3],
  [2, 11, 1],
  [6, 2, 1],
  [7, 5, 5],
  [8, 4, 4],
];

/** Sixteen towers of every kind, against one wave of three hundred. */
export const scene: Scene = {
  id: "towers",
  rules: `
game = "towers"
version = 1
campaign = { castle = 1000, first_rest = 10000 }
[maps.mill]
coins = 2400
strength = 400
waves = ["4 knight every 5, 6 orc every 4, 8 goblin every 3, 2 ogre every 5, 2 shaman every 4, 8 wolf every 2, 6 bat every 3, 264 any every 2"]
`,

  async approach(page) {
    await page.evaluate(() => location.assign("#/towers/level/mill"));
    return button(page, "Defend");
  },

  async setUp(page) {
    await button(page, /^Archer,/).waitFor();
    for (const [key, column, row] of towers) {
      await page.keyboard.press(`Digit${key}`);
      await clickTile(page, column, row);
    }
    await page.keyboard.press("KeyN");
    await page.waitForTimeout(20_000);
  },

  play: (page) => page.waitForTimeout(500),
  pose: (page) => page.mouse.move(0, 0),
};
