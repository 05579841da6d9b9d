import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { addPack, carryReplay, seesSign, startEmptyHost } from "../../../../tests/browser/harness/packs";
import { arrive, button, fillSetting, followLink } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { Pilot } from "./pilot";

test.use({ launchOptions: withoutGpu });

const pack = `
game = "royale"
version = 1
title = "Carbines"
player.pickup_reach = 300
flight = { wait = 0.5, speed = 20000, glide_speed = 5000 }
loot = { start = ["carbine"], start_reach = 150 }
[weapons.carbine]
based_on = "rifle"
name = { en = "Short carbine" }
image = "sign.png"
body_damage = 14
`;

test("a friend picks up a pack's gun, and the replay shows it on an empty host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ada, bo] = [await newVisitor(), await newVisitor({ viewport: { width: 800, height: 500 } })];
  await arrive(ada, host.url, "Ada");
  await ada.getByRole("link", { name: "Survival2D" }).click();
  await addPack(ada, pack);
  await button(ada, "Make a room").click();
  await fillSetting(ada, "Players", "2");
  await fillSetting(ada, "Map seed", "1");
  await followLink(bo, ada.url());
  await expect(bo.getByRole("combobox", { name: "Pack" })).toHaveText(/Carbines/);
  await button(ada, /^Start/).click();

  await seesSign(bo);
  await expect(bo.getByText("Short carbine").first()).toBeVisible();
  await new Pilot(bo).until(
    ({ figures }) => figures.some(({ own, weapon }) => own && weapon > 0),
    () => bo.keyboard.press("KeyF"),
  );
  // A match that is left within a second has no replay.
  const { zone } = await new Pilot(bo).look();
  await new Pilot(bo).until((frame) => frame.zone.secondsLeft < zone.secondsLeft - 2);

  await carryReplay(bo, host, await startEmptyHost(startHost));
  await seesSign(bo);
});
