import { OrderKind, Shape } from "#generated/calabash_generated";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, heading } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { calmRules, Duelist, desktop, fighting, green, own, red, snake, title, toad } from "./duelist";

test.use({ launchOptions: withoutGpu });

const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

test("two play against two, one on a phone: they pick heroes, aim, dodge, give orders and take the shrine", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: `${calmRules}goals.shrine = { hold = 1, radius = 6 }\n` });
  const ada = await Duelist.arrive(await newVisitor(desktop), url, "Ada");
  const link = await ada.start("Shrine", "Open Field");
  const friends: Duelist[] = [];
  for (const [name, options] of [["Bo", phone], ["Cy"], ["Di"]] as const) {
    const friend = await Duelist.arrive(await newVisitor(options), url, name);
    await friend.page.goto(link);
    await button(friend.page, "Ready").waitFor();
    friends.push(friend);
  }
  const [bo, cy, di] = friends;
  await button(bo.page, "Snake").tap();
  await button(cy.page, "Green").click();
  await button(di.page, "Toad").click();
  await expect(button(ada.page, "Green")).toBeDisabled();
  for (const { page } of [ada, cy, di]) await button(page, "Ready").click();
  await button(bo.page, "Ready").tap();
  const start = await ada.until(fighting);
  expect(start.people.map(({ name, steered }) => [name, steered])).toEqual([
    ["Ada", red],
    ["Bo", snake],
    ["Cy", green],
    ["Di", toad],
  ]);
  const watchBlows = () =>
    addEventListener("calabash:frame", ({ detail }) => {
      for (const event of detail.frame.events) if (event.zone.size > 0) window.struck = event.zone;
    });
  await di.page.evaluate(watchBlows);
  const struck = () => di.page.evaluate(() => window.struck?.to);

  await test.step("a held key shows the area at the mouse", async () => {
    const { at } = start.figures[red];
    const { x, y } = await ada.onPage({ x: at.x + 2, y: at.y + 2 });
    await ada.page.mouse.move(x, y);
    await ada.page.keyboard.down("f");
    const { aim } = await ada.until((frame) => frame.aim?.zone.to.y > at.y + 1.7);
    expect(aim.zone.shape).toBe(Shape.Circle);
    await ada.page.keyboard.up("f");
    await expect.poll(struck).toEqual(aim.zone.to);
  });

  await test.step("so does a drag from the button", async () => {
    const screen = await bo.page.context().newCDPSession(bo.page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const { x, y } = await button(bo.page, /Freeze/).boundingBox();
    await touch("touchStart", { x: x + 30, y: y + 30 });
    await touch("touchMove", { x: x - 10, y: y + 30 });
    const { aim } = await bo.until(
      (frame) => Math.abs(frame.aim?.zone.to.y - start.figures[snake].at.y) === 4,
    );
    await touch("touchEnd");
    await expect.poll(struck).toEqual(aim.zone.to);
    await button(bo.page, "Attack there").tap();
    await bo.page.touchscreen.tap(200, 350);
    await di.until(({ order }) => order.kind === OrderKind.Attack);
  });

  await cy.page.keyboard.press("z");
  await ada.until(({ order }) => order.kind === OrderKind.Gather);
  await ada.page.keyboard.press("Shift");
  await expect(button(ada.page, /Dodge/)).toHaveAttribute("aria-disabled", "true");
  await ada.page.keyboard.down("d");
  await ada.until(({ objective }) => objective.holder === 0);
  await ada.page.keyboard.up("d");
  for (const [{ page }, result] of [
    [ada, "YOU WIN"],
    [cy, "YOU WIN"],
    [bo, "YOU LOSE"],
    [di, "YOU LOSE"],
  ] as const)
    await expect(heading(page, result)).toBeVisible();
});

test("a chapter teaches its hero's skills, leads to the next, and stays won after a restart", async ({
  startHost,
  newVisitor,
}) => {
  const rules = `${calmRules}calabash.units.red.range = 25
chapters.strength = { foes = ["rat"], foe_health = 0.1, arena = "field" }`;
  const host = await startHost({ rules });
  const ada = await Duelist.arrive(await newVisitor(desktop), host.url, "Ada");
  const { page } = ada;
  await page.getByRole("link", { name: title }).click();
  await expect(button(page, /Eyes in the Bamboo/)).toBeDisabled();
  await button(page, /The First Gourd/).click();
  await expect(page.getByText("Grandpa planted seven seeds")).toBeVisible();
  await button(page, "Ready").click();
  await ada.until(fighting);
  for (const [lesson, key] of [
    ["Smash: hold F", "f"],
    ["Quake: hold R", "r"],
    ["Press Shift to dodge", "Shift"],
  ]) {
    await expect(page.locator(".first-lesson")).toContainText(lesson);
    await page.keyboard.press(key);
  }
  await page.keyboard.press("Space");
  await button(page, "Next chapter").click();
  await expect(heading(page, "2. Eyes in the Bamboo")).toBeVisible();
  await ada.until((frame) => own(frame)?.steered === red + 1);

  await page.goto("about:blank");
  await host.stop();
  await startHost({ port: host.port });
  await page.goto(`${host.url}#/calabash`);
  await expect(button(page, /The First Gourd/)).toContainText("Won");
  await expect(button(page, /Eyes in the Bamboo/)).toBeEnabled();
});

test("@full a gamepad walks, aims with its right stick, dodges and gives an order", async ({
  startHost,
  newVisitor,
}) => {
  const page = await newVisitor();
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
    window.pad = { index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  const ada = await Duelist.arrive(page, (await startHost({ rules: calmRules })).url, "Ada");
  const set = (axes: number[], ...held: number[]) =>
    page.evaluate(
      ([sticks, down]) => {
        window.pad.axes = sticks;
        for (const [number, one] of window.pad.buttons.entries()) one.pressed = down.includes(number);
        return new Promise((drawn) => addEventListener("calabash:frame", () => drawn(true), { once: true }));
      },
      [axes, held],
    );
  const [a, rightBumper, down] = [0, 5, 13];
  await ada.play();
  await set([0, 0, 0, 0], a);
  const { at } = (await ada.until(fighting)).figures[red];
  await set([0, 0, 0, 1], rightBumper);
  await ada.until(({ aim }) => aim?.zone.to.y === at.y + 3);
  await set([0, 0, 0, 1]);
  await expect(button(page, /Smash/)).toHaveAttribute("aria-disabled", "true");
  await set([1, 0, 0, 0], a, down);
  await ada.until(({ figures, order }) => figures[red].at.x > at.x + 2 && order.kind === OrderKind.Hold);
  await expect(button(page, /Dodge/).locator("kbd")).toHaveAttribute("data-key", "A");
});
