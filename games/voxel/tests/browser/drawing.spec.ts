// The terrain has two renderers, and every other test uses the one for no graphics card.

import { difference, pretendGraphicsCard } from "../../../../tests/browser/harness/graphics-card";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Builder, nearSighted } from "./builder";

test("@full the land looks the same with a graphics card as without", async ({
  startHost,
  newVisitor,
}, testInfo) => {
  const { url } = await startHost();
  const pictureOf = async (seed: string, hasCard: boolean): Promise<Buffer> => {
    const page = await newVisitor({ ...nearSighted(url), reducedMotion: "reduce" });
    if (hasCard) await pretendGraphicsCard(page);
    await page.addInitScript(() => {
      localStorage.setItem("parlor.quality", '"high"');
      // Only a card draws shadows and reflections.
      localStorage.setItem("parlor.voxel.effects", "false");
    });
    await page.goto(`${url}#/voxel`);
    await page.getByLabel("Seed").fill(seed);
    await button(page, "Create").click();
    await button(page, "Play My world").click();
    const builder = new Builder(page);
    await builder.takePointer();
    await page.keyboard.press("F1");
    // Clouds move, so the sky is kept out of the picture.
    await page.evaluate(() => dispatchEvent(new MouseEvent("mousemove", { movementY: 250 })));
    await builder.until(({ stats, pitch }) => stats.columnsWaiting === 0 && pitch < -0.5);
    // The fog recedes by a share at each frame.
    for (let frame = 0; frame < 40; ++frame) await builder.until(() => true);
    const picture = await page.screenshot({ path: testInfo.outputPath(`${seed}-${hasCard}.png`) });
    await page.close();
    return picture;
  };
  const [without, withCard, elsewhere] = [
    await pictureOf("7", false),
    await pictureOf("7", true),
    await pictureOf("8", false),
  ];
  const page = await newVisitor();
  expect(await difference(page, without, withCard)).toBeLessThan(4);
  expect(await difference(page, without, elsewhere)).toBeGreaterThan(12);
});
