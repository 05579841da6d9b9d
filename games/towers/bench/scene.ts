import type { Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";
import { clickTile, spot } from "../tests/browser/board";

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

/** The same for the picture, with the keys that then upgrade each. */
const posedTowers = [
  [1, 2, 2, "UUU"],
  [3, 4, 3, "UUU"],
  [7, 4, 1, "UUI"],
  [4, 5, 4, "UUI"],
  [8, 5, 3, "U"],
  [2, 4, 6, "UUU"],
  [5, 8, 3, "UUU"],
  [7, 10, 5, "UUU"],
  [6, 1, 4, "U"],
] as const;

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
[maps.ford]
coins = 6500
strength = 900
waves = ["2 wolf every 10, 4 orc every 10, 2 knight every 12, 1 warlord every 16 from 1, 2 shaman every 12, 2 wyvern every 10, 8 goblin every 8", "1 goblin every 10"]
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

  /** That crowd hides the towers, so the picture is of a smaller fight on another map. */
  async pose(page) {
    await page.evaluate(() => location.assign("#/towers/level/ford"));
    await button(page, "Defend").click();
    await button(page, /^Archer,/).waitFor();
    const board = page.locator(".board");
    for (const [key, column, row, upgrades] of posedTowers) {
      const position = await spot(board, column, row, { columns: 15, rows: 8 });
      await page.keyboard.press(`Digit${key}`);
      for (const _ of ["build", "select"]) await board.click({ position, delay: 200 });
      for (const letter of upgrades) await page.keyboard.press(`Key${letter}`, { delay: 200 });
      await page.keyboard.press("Escape");
    }
    await page.keyboard.press("KeyN");
    await page.mouse.move(0, 0);
    await page.waitForTimeout(23_000);
  },
};
