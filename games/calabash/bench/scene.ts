import { freezeOn, type Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";

/** All eighteen meet in the middle. */
export const scene: Scene = {
  id: "calabash",

  approach: async (page) => button(page, "Play"),

  async setUp(page) {
    await button(page, "Ready").click();
    await page.evaluate(
      () =>
        new Promise((met) =>
          addEventListener("calabash:frame", ({ detail }) => detail.frame.seconds > 3 && met(true)),
        ),
    );
  },

  play: (page) => page.waitForTimeout(500),

  async pose(page) {
    await freezeOn(page, "calabash:frame", ({ frame }) => frame.seconds > 7 && frame.missiles.length > 2);
  },
};
