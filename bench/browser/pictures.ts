// Takes the pictures in docs/images: one of each game, the five together, and a party.

import { readFileSync } from "node:fs";
import { RenameT, SetReadyT } from "#generated/shell_generated";
import { Guest } from "../../tests/browser/harness/guest";
import { chooseGame, startParty, titles } from "../../tests/browser/harness/party";
import { expect, test } from "../../tests/browser/harness/test";
import { forEachScene, scenes } from "./scenes";

const pathOf = (name: string): string => `docs/images/${name}.jpg`;

forEachScene("picture", async (scene, page) => {
  await page.evaluate(() => localStorage.setItem("parlor.quality", '"high"'));
  await page.reload();
  await (await scene.approach(page)).click();
  await scene.setUp(page);
  await scene.pose(page);
  await page.screenshot({ path: pathOf(scene.id), quality: 82, animations: "disabled", timeout: 120_000 });
});

test("the five together", async ({ newVisitor }) => {
  const page = await newVisitor({ viewport: { width: 1500, height: 720 } });
  const pictures = scenes.map(
    ({ id }, place) =>
      `<img style="width: 100%; grid-column: span ${place < 2 ? 3 : 2}"
        src="data:image/jpeg;base64,${readFileSync(pathOf(id), "base64")}">`,
  );
  await page.setContent(
    `<main style="display: grid; grid: auto / repeat(6, 1fr); gap: 6px; background: #1c1410">${pictures.join("")}</main>`,
  );
  await page.locator("main").screenshot({ path: pathOf("games"), quality: 85 });
});

test("a party", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ viewport: { width: 1280, height: 720 } });
  const { link } = await startParty(page, (await startHost()).url, "Ada");
  for (const [number, name] of ["Bea", "Cy", "Dot", "Eli", "Fay", "Gus", "Hal"].entries()) {
    const guest = await Guest.join(link);
    guest.request("Rename", new RenameT(name, 13 * number + 1));
    guest.request("SetReady", new SetReadyT(number % 3 !== 1));
  }
  await chooseGame(page, titles.calabash);
  await expect(page.getByText("loading", { exact: true })).toHaveCount(0);
  await page.screenshot({ path: pathOf("party"), quality: 82, animations: "disabled" });
});
