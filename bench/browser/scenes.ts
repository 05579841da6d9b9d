import { chromium, type Page } from "@playwright/test";
import { scene as calabash } from "../../games/calabash/bench/scene";
import { scene as dungeon } from "../../games/dungeon/bench/scene";
import { scene as royale } from "../../games/royale/bench/scene";
import { scene as towers } from "../../games/towers/bench/scene";
import { scene as voxel } from "../../games/voxel/bench/scene";
import { withoutGpu } from "../../tests/browser/harness/chromium";
import { test } from "../../tests/browser/harness/test";
import type { Scene } from "./scene";

export const scenes = [royale, voxel, calabash, dungeon, towers];

/** A test for each game, which starts on its page. */
export function forEachScene(
  title: string,
  run: (scene: Scene, page: Page) => Promise<void>,
  options = withoutGpu,
): void {
  for (const scene of scenes) {
    test(`${scene.id}: ${title}`, async ({ startHost, newVisitor }) => {
      const { url } = await startHost({ rules: scene.rules });
      const browser = await chromium.launch(options);
      const page = await newVisitor({ viewport: { width: 1280, height: 720 } }, browser);
      // Not a newcomer, who would be shown the controls.
      await page.addInitScript((id) => localStorage.setItem(`parlor.${id}.taught`, "99"), scene.id);
      await page.goto(`${url}#/${scene.id}`);
      await run(scene, page).finally(() => browser.close());
    });
  }
}
