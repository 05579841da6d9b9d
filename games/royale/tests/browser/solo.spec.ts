import { EffectKind } from "#generated/royale_generated";
import { button, heading, joinRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { arenaRules, farCorner, openArena, startAgainstDummy } from "./arena";
import { isArmed, other, Pilot } from "./pilot";
import { distance } from "./route";

test("@quick two clicks reach a match of a hundred, and F jumps and lands", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  await page.goto((await startHost()).ownerLink);
  const pilot = new Pilot(page);
  const firstFrame = pilot.look();
  await page.getByRole("link", { name: "Survival2D" }).click();
  await button(page, "Play").click();

  expect((await firstFrame).hud.alive).toBe(100);
  expect(pilot.scenery.buildings.length, "the rules are Modern").toBeGreaterThan(0);
  const room = await fetch(page.url().replace("#/room", "api/rooms"));
  expect(await room.json()).toMatchObject({ seats: 100, members: 1, playing: true });

  await expect(page.getByText("Pick where to land")).toBeVisible();
  await pilot.until(
    ({ hud }) => !hud.descent,
    () => page.keyboard.press("KeyF", { delay: 100 }),
  );
  const map = page.getByRole("region", { name: "Map" });
  await page.keyboard.press("KeyM");
  await expect(map).toBeVisible();
  await page.keyboard.press("KeyM");
  await expect(map).toBeHidden();
});

test("@full once the storm has closed, no arrow points to safety", async ({ startHost, newVisitor }) => {
  const rules = arenaRules.replace(
    /zone.phases = .*/s,
    "zone.phases = [{ wait = 0, shrink = 0.1, radius = 0, damage = 1 }]",
  );
  const page = await newVisitor();
  await startAgainstDummy(page, (await startHost({ rules })).url);
  await expect(page.getByText("Nowhere is safe")).toBeVisible();
  await expect(page.getByText("You are in the storm!")).toBeVisible();
  expect(await page.locator(".safety, .needle").count()).toBe(0);
});

test("@wine two enemies see each other move and shoot, one wins, and it is remembered", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost({ rules: arenaRules });
  const [ada, bea] = [new Pilot(await newVisitor()), new Pilot(await newVisitor())];
  await joinRoom(bea.page, await openArena(ada.page, host.url, "Ada"), "Bea");
  await button(ada.page, "Start").click();

  await test.step("they start out of sight, arm themselves and meet", async () => {
    const [first, second] = await Promise.all([ada.pickUpGun(), bea.pickUpGun()]);
    expect([other(first), other(second)]).toEqual([undefined, undefined]);
    await ada.closeOn(second.eye);
  });

  for (const [actor, witness] of [
    [bea, ada],
    [ada, bea],
  ]) {
    await test.step("one moves and fires, and the other sees it", async () => {
      const before = await witness.until((frame) => other(frame)?.weapon > 0);
      const start = other(before);
      const goal = distance(start, before.eye) > 250 ? before.eye : farCorner(start);
      await actor.walkTo(goal, ({ eye }) => distance(eye, start) > 60);
      const moved = await actor.look();
      const { eye } = await witness.closeOn(moved.eye);
      await witness.until((frame) => other(frame) && distance(other(frame), start) > 20);

      const effects = await witness.recordEffects();
      await actor.aimAt(moved, { x: 2 * moved.eye.x - eye.x, y: 2 * moved.eye.y - eye.y });
      await expect(async () => {
        await actor.page.mouse.down();
        await actor.page.mouse.up();
        await witness.look();
        expect(await effects()).toContainEqual(
          expect.objectContaining({ kind: EffectKind.Shot, byMe: false }),
        );
      }).toPass();
    });
  }

  await test.step("Ada wins", async () => {
    await ada.page.mouse.down();
    await ada.until(
      ({ hud }) => hud.result,
      (frame) => other(frame) && ada.aimAt(frame, other(frame)),
    );
    await ada.page.mouse.up();
    await expect(heading(ada.page, "Last one standing!")).toBeVisible();
    await expect(bea.page.getByText("Ada got you (Pistol)")).toBeVisible();
    for (const { page } of [ada, bea]) await expect(page.getByText("Won by Ada")).toBeVisible();
  });

  await test.step("another match starts when both want one", async () => {
    await button(ada.page, "Play again").click();
    await expect(ada.page.getByText("Waiting for Bea")).toBeVisible();
    await button(bea.page, "Play again").click();
    for (const pilot of [ada, bea])
      await pilot.until((frame) => !frame.hud.result && frame.hud.alive === 2 && !isArmed(frame));
  });

  await test.step("the tallies outlast the host, which counts the match that it stopped", async () => {
    await host.stop();
    await startHost({ port: host.port });
    await Promise.all([ada, bea].map(({ page }) => page.goto(`${host.url}#/royale`)));
    await expect(ada.page.getByLabel("Your record")).toHaveText("Matches2Wins1Kills1Damage100");
    await expect(bea.page.getByLabel("Your record")).toHaveText(/^Matches2Wins0Kills0/);
  });
});
