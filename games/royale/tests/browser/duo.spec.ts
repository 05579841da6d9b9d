import { Life } from "#generated/royale_generated";
import { Guest } from "../../../../tests/browser/harness/guest";
import { button, joinRoom, say } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { arenaRules, farCorner, nearCorner, openArena, outward } from "./arena";
import { other, Pilot } from "./pilot";
import { distance } from "./route";

test("@full a duo signals, talks, revives and spectates", async ({ startHost, newVisitor }) => {
  const { url } = await startHost({ rules: arenaRules });
  const [ada, bea] = [new Pilot(await newVisitor()), new Pilot(await newVisitor())];
  const link = await openArena(ada.page, url, "Ada");
  await ada.page.getByRole("radio", { name: "Duo" }).click();
  await joinRoom(bea.page, link, "<i>Bea</i>");
  const [enemy] = [await Guest.join(link), await Guest.join(link)];
  await button(ada.page, "Start").click();
  const { eye: camp } = await ada.until((frame) => other(frame)?.mate >= 0);
  await expect(ada.page.getByRole("listitem").filter({ hasText: "<i>Bea</i>" })).toBeVisible();
  await bea.look();

  await test.step("a ping and an emote reach the teammate", async () => {
    await ada.page.keyboard.press("KeyM");
    await ada.page.getByRole("region", { name: "Map" }).locator("canvas").click();
    await ada.page.keyboard.press("KeyM");
    const middle = { x: ada.scenery.size / 2, y: ada.scenery.size / 2 };
    await bea.until(({ hud }) =>
      hud.mates.some(({ own, ping }) => !own && ping && distance(ping, middle) < 100),
    );

    await ada.page.keyboard.press("KeyC");
    await button(ada.page, "Laugh").click();
    await bea.until((frame) => other(frame)?.emote === 2);
  });

  await test.step("only the team hears team chat", async () => {
    await ada.page.keyboard.press("Enter");
    await button(ada.page, "Room").click();
    await say(ada.page, "go left");
    await expect(bea.page.getByRole("log")).toContainText("Team Ada go left");
    await bea.page.keyboard.press("Enter");
    await say(bea.page, "good luck");
    await expect.poll(() => enemy.chat).toEqual(["good luck"]);
  });

  const out = outward(camp);
  await test.step("the storm knocks Ada, who crawls out of it and is revived", async () => {
    await Promise.all([ada.walkTo(nearCorner(camp)), bea.walkTo(nearCorner(camp))]);
    await ada.walk(out, ({ hud }) => hud.life === Life.Knocked);
    const { eye } = await ada.walk({ x: -out.x, y: -out.y }, ({ zone }) => !zone.outside);
    await expect(ada.page.getByText("You are down")).toBeVisible();

    await bea.walkTo(eye, (frame) => distance(frame.eye, eye) < 250 && !frame.zone.outside);
    await expect(button(bea.page, /Revive$/)).toBeVisible();
    await bea.page.keyboard.press("KeyF");
    await expect(ada.page.getByRole("img", { name: "Health: 10", exact: true })).toBeVisible();
    await bea.until((frame) => other(frame)?.knocked === false);
  });

  await test.step("left in the storm she dies, and watches her teammate", async () => {
    await ada.walk(out, ({ hud }) => hud.watching);
    await expect(ada.page.getByText("Watching <i>Bea</i>")).toBeVisible();
    await button(ada.page, /Next player$/).click();
    const { eye: before } = await bea.look();
    await ada.until(({ eye }) => distance(eye, before) < 20);
    await bea.walkTo(farCorner(camp), ({ eye }) => distance(eye, before) > 100);
    await ada.until(({ eye }) => distance(eye, before) > 40);
    await expect(ada.page.getByText("Watching <i>Bea</i>")).toBeVisible();
  });
});
