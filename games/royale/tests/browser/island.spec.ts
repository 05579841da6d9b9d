import { Air, Verdict } from "#generated/royale_generated";
import {
  arrive,
  button,
  fillSetting,
  fixOptions,
  joinRoom,
  makeRoom,
} from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { peacefulIsland } from "./arena";
import { isArmed, Pilot } from "./pilot";
import { distance } from "./route";

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

test("a leader picks a landing on the map, a friend on a phone follows, and touch picks up by itself", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({
    rules: `${peacefulIsland(8)}player.pickup_reach = 300\nloot = { start = ["marksman"], start_reach = 150 }`,
  });
  const [ada, bea] = [new Pilot(await newVisitor()), new Pilot(await newVisitor(phone))];
  await arrive(ada.page, url, "Ada");
  const link = await makeRoom(ada.page);
  await fillSetting(ada.page, "Players", "4");
  await fillSetting(ada.page, "Map seed", "1");
  await ada.page.getByRole("radio", { name: "Duo" }).click();
  await joinRoom(bea.page, link, "Bea");
  await button(ada.page, "Start").click();

  await expect(bea.page.getByText("Following Ada")).toBeVisible();
  await button(bea.page, /Go alone$/).tap();
  await button(bea.page, /Follow$/).tap();
  expect((await ada.look()).hud.descent.air).toBe(Air.Aboard);
  const chosen = ada.scenery.matchInfo.beacons[0];
  await ada.chooseLanding(chosen);
  const [landed, followed] = await Promise.all([ada.land(), bea.land()]);
  expect(distance(landed.eye, chosen)).toBeLessThan(250);
  expect(distance(followed.eye, landed.eye)).toBeLessThan(600);

  await bea.until(isArmed);
  expect(isArmed(await ada.until(({ hud }) => hud.verdict === Verdict.Better))).toBe(false);
  await expect(ada.page.getByText("Better")).toBeVisible();
});

for (const [device, options] of Object.entries({
  desktop: { viewport: { width: 1280, height: 720 } },
  phone,
})) {
  test(`@full each landmark is in its own place, and shows through its windows, on a ${device}`, async ({
    startHost,
    newVisitor,
  }, testInfo) => {
    const { url } = await startHost({ rules: peacefulIsland(3) });
    const places = {
      ship: "Gull Harbour",
      factory: "Ironworks",
      granary: "Barley Farm",
      mansion: "Ashby Manor",
      hospital: "Mercy Hospital",
    };
    for (const [landmark, place] of Object.entries(places)) {
      const pilot = new Pilot(await newVisitor(options));
      await fixOptions(pilot.page, { map_seed: 1 });
      await pilot.page.goto(`${url}#/royale`);
      await button(pilot.page, "Play").click();
      await pilot.look();
      const { buildings, matchInfo } = pilot.scenery;
      const { roof } = buildings.find(({ kind }) => matchInfo.buildingKinds[kind].id === landmark);
      await pilot.chooseLanding({
        x: (roof.left + roof.right) / 2 - 150,
        y: landmark === "ship" ? roof.top - 100 : roof.bottom + 100,
      });
      await pilot.land();
      await pilot.until(({ peeks }) => peeks.length > 0);
      await expect(pilot.page.locator(".place")).toHaveText(place);
      await pilot.page
        .locator(".hud")
        .evaluate((hud: HTMLElement) => hud.style.setProperty("display", "none"));
      await pilot.page.screenshot({ path: testInfo.outputPath(`${landmark}-${device}.png`) });
      await pilot.page.close();
    }
  });
}
