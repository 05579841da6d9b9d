import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { addPack, carryReplay, seesSign, startEmptyHost } from "../../../../tests/browser/harness/packs";
import { arrive, button, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { asVeteran, build, desktop, title } from "./board";

test.use({ launchOptions: withoutGpu });

const pack = `
game = "towers"
version = 1
classic.waves = ["30 goblin every 10"]
classic.enemies.goblin.speed = 40
[classic.towers.coil]
based_on = "cannon"
name = "Storm coil"
image = "sign.png"
price = 40
damage = 100
`;

test("a friend builds a pack's tower, and the replay shows it on an empty host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ada, bo] = [await newVisitor(), await newVisitor(desktop)];
  await asVeteran(ada);
  await arrive(ada, host.url, "Ada");
  await ada.getByRole("link", { name: title }).click();
  await addPack(ada, pack);
  await button(ada, "Make a room").click();
  await button(ada, /^Start/).waitFor();
  await followLink(bo, ada.url());
  await expect(bo.getByRole("combobox", { name: "Pack" })).toBeDisabled();
  await button(ada, /^Start/).click();

  await build(bo, "Storm coil", 8, 5);
  await seesSign(bo);
  await expect(bo.getByText(/^2\d enemies left/)).toBeVisible();

  await carryReplay(bo, host, await startEmptyHost(startHost));
  await expect(bo.getByText(/enemies left/)).toBeVisible();
  await expect(button(bo, /^Storm coil,/), "only the board can show the image").toHaveCount(0);
  await seesSign(bo);
});
