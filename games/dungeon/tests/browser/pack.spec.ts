import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { addPack, carryReplay, seesSign, startEmptyHost } from "../../../../tests/browser/harness/packs";
import { button, fixOptions, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desk } from "./field";

test.use({ launchOptions: withoutGpu });

const pack = `
game = "dungeon"
version = 1
hero.starts_with = ["Debugger:1"]
[weapons.Debugger]
based_on = "Hammer"
image = "sign.png"
`;

test("a friend watches a run with a pack's weapon, and the replay shows it on an empty host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ada, bo] = [await newVisitor(desk), await newVisitor(desk)];
  await fixOptions(ada, { seed: 3 });
  await ada.goto(`${host.url}#/dungeon`);
  await addPack(ada, pack);
  await button(ada, "Play").click();
  await expect(button(ada, "Weapon: Debugger I")).toBeVisible();

  await followLink(bo, ada.url());
  await expect(bo.getByText("You are watching")).toBeVisible();
  await seesSign(bo);
  for (let turn = 1; turn <= 8; turn += 1) {
    await ada.keyboard.press("Space");
    await expect(bo.getByText(`Turn ${turn}`)).toBeVisible();
  }

  await carryReplay(ada, host, await startEmptyHost(startHost));
  await seesSign(ada);
});
