import type { Page } from "@playwright/test";
import type { Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key, { delay: 110 });
}

/** A mage who is hard to kill explores, strikes and casts with two bots, at nine orders a second. */
export const scene: Scene = {
  id: "dungeon",
  rules: `
game = "dungeon"
version = 1
hero = { health = [900, 915, 945, 965, 995, 1045, 1095], mana_regen = 10 }
`,

  async approach(page) {
    const lessons = JSON.stringify(["dodge", "strike", "move", "explore"]);
    await page.evaluate((learnt) => localStorage.setItem("parlor.dungeon.lessons", learnt), lessons);
    await page.reload();
    await page.getByLabel("Seed").fill("5");
    await page.getByLabel("Theme").selectOption("grotto");
    await page.getByLabel(/^Class/).selectOption("mage");
    await page.getByLabel("Heroes").selectOption("3");
    return button(page, "Start a new run");
  },

  async setUp(page) {
    await button(page, /Open$/).click();
    await press(page, "KeyE");
  },

  play: (page) => press(page, "KeyX", "KeyX", "Space", "Digit1", "Period"),

  async pose(page) {
    const blow = page.getByText(/hits you/).first();
    while (!(await blow.isVisible())) {
      await press(page, "Digit5", "KeyX");
      await page.waitForTimeout(500);
      await press(page, "Period");
    }
    await press(page, "Digit5", "Digit2");
  },
};
