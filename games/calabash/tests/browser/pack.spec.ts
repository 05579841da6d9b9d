import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { addPack, carryReplay, seesSign, startEmptyHost } from "../../../../tests/browser/harness/packs";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Duelist, desktop, title } from "./duelist";

test.use({ launchOptions: withoutGpu });

const pack = `
game = "calabash"
version = 1
match.countdown = 0.1
[monsters.units.fox]
based_on = "scorpion"
name = "Fox spirit"
image = "sign.png"
skills = ["foxfire", "pounce"]
[skills.foxfire]
based_on = "fire"
name = "Foxfire"
`;

test("a friend leads a pack's unit, and the replay shows it on an empty host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const ada = await Duelist.arrive(await newVisitor(), host.url, "Ada");
  const bo = await Duelist.arrive(await newVisitor(desktop), host.url, "Bo");
  await ada.page.getByRole("link", { name: title }).click();
  await addPack(ada.page, pack);
  await button(ada.page, "Play").click();
  await button(ada.page, "Ready").waitFor();
  await bo.page.goto(ada.page.url());
  await bo.until(({ side }) => side === 1);
  for (const { page } of [ada, bo]) await button(page, "Ready").click();

  await bo.until(({ seconds }) => seconds > 2);
  await seesSign(bo.page);
  await button(bo.page, /Fox spirit/).click();
  await expect(button(bo.page, /Foxfire/)).toBeVisible();

  await carryReplay(bo.page, host, await startEmptyHost(startHost));
  await seesSign(bo.page);
});
