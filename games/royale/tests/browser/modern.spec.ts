import { Prompt } from "#generated/royale_generated";
import { button, joinRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { doorsteps, openArena, startAgainstDummy, villageRules } from "./arena";
import { other, Pilot, self } from "./pilot";
import { distance } from "./route";

test("@full entering a house reveals it, and closing its door hides the occupant", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: villageRules });
  const [ada, bea] = [new Pilot(await newVisitor()), new Pilot(await newVisitor())];
  const link = await openArena(ada.page, url, "Ada");
  await joinRoom(bea.page, link, "Bea");
  await button(ada.page, "Start").click();
  await Promise.all([ada.look(), bea.look()]);
  const { roof } = ada.scenery.buildings[0];
  const isInside = ({ x, y }) => x > roof.left && x < roof.right && y > roof.top && y < roof.bottom;
  const { outside, inward } = doorsteps(ada.scenery.buildings[0]);

  await Promise.all([
    ada.walkTo(outside(150), ({ eye }) => distance(eye, outside(150)) < 45),
    bea.walkTo(outside(200)),
  ]);
  const before = await ada.until(other);
  await bea.until(other);
  expect(before.openRoofs).toEqual([]);
  expect(before.piles.filter(isInside)).toEqual([]);

  await ada.walk(inward, ({ hud }) => hud.prompt === Prompt.OpenDoor);
  await expect(button(ada.page, /Open the door$/)).toBeVisible();
  await ada.page.keyboard.press("KeyF");
  await ada.walkTo(outside(-70), ({ eye, hud }) => isInside(eye) && hud.prompt === Prompt.CloseDoor);
  const within = await ada.until(({ piles }) => piles.some(isInside));
  expect(within.openRoofs).toEqual([0]);

  await bea.until((frame) => frame.peeks.length > 0 && other(frame));
  await ada.page.keyboard.press("KeyF");
  const without = await bea.until((frame) => !other(frame));
  expect(without.openRoofs).toEqual([]);
  expect(without.piles.filter(isInside)).toEqual([]);
  expect(distance(without.eye, within.eye), "she is well within the view").toBeLessThan(without.view.x / 2);
});

test("@full a player gets into a car, drives it, and gets out", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await startAgainstDummy(page, (await startHost({ rules: villageRules })).url);
  const pilot = new Pilot(page);
  await pilot.goToCar();
  await expect(button(page, /Drive$/)).toBeVisible();
  await page.keyboard.press("KeyF");
  await pilot.until((frame) => self(frame).riding);

  const driven = await pilot.driveOff();
  expect(
    distance(
      driven.cars.find(({ own }) => own),
      driven.eye,
    ),
    "the driver is in the car",
  ).toBeLessThan(60);

  // An empty car rolls on, perhaps out of sight.
  let before = driven.eye;
  await pilot.until(
    ({ eye }) => distance(eye, before) < 1,
    ({ eye }) => {
      before = eye;
    },
  );
  await page.keyboard.press("KeyF");
  const { cars, eye } = await pilot.until(
    (frame) => !self(frame).riding && !frame.cars.some(({ own }) => own),
  );
  expect(cars.some((car) => distance(car, eye) < 900)).toBe(true);
});
