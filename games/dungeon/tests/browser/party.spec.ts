import type { Locator, Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { checkLayout, expect, test } from "../../../../tests/browser/harness/layout";
import { arrive, button, heading } from "../../../../tests/browser/harness/shell";
import { desk } from "./field";

test.use({ launchOptions: withoutGpu });

const friend = (page: Page): Locator => page.getByRole("list", { name: "The party" }).getByRole("listitem");
const turn = (page: Page): Locator => page.getByText(/^Turn \d+$/);
const turnNumber = async (page: Page): Promise<number> => Number((await turn(page).textContent())?.slice(5));

/** Each waits once, and both then see the same, later turn. */
async function bothAct(onDesk: Page, onPhone: Page): Promise<void> {
  const before = await turnNumber(onDesk);
  await onDesk.keyboard.press("Period");
  await button(onPhone, "Wait").tap();
  await expect(async () => {
    const now = await turnNumber(onDesk);
    expect(now).toBeGreaterThan(before);
    expect(await turnNumber(onPhone)).toBe(now);
  }).toPass();
}

test("two heroes, one on a phone, hand over an item and go on through a reload and a restart of the host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ada, bo] = [
    await newVisitor({ ...desk, hasTouch: false }),
    await newVisitor({ reducedMotion: "reduce" }),
  ];
  await arrive(ada, host.url, "Ada");
  await arrive(bo, host.url, "Bo");
  await ada.goto(`${host.url}#/dungeon`);
  await ada.getByLabel("Seed").fill("3");
  await ada.getByLabel("Heroes").selectOption("2");
  await ada.getByLabel(/^Class/).selectOption("warrior");
  await button(ada, "Start a new run").click();
  await expect(friend(ada)).toContainText("Bot");

  await bo.goto(ada.url());
  await expect(friend(ada)).toContainText("Bo");
  await expect(friend(ada)).not.toContainText("Bot");
  await expect(friend(bo)).toContainText("Ada");
  const hud = {
    inView: { "the bars": ".gauge", "the belt": ".belt", "the party": ".friend", "the gold": ".purse" },
  };
  await checkLayout(bo, "dungeon: a party", hud);

  await test.step("a gift", async () => {
    await button(ada, "Weapon: Hammer I").click();
    await button(ada, "Give…").click();
    await button(ada.locator(".note"), "Bo").click();
    await expect(bo.getByText("Ada gives you Hammer I.")).toBeVisible();
    await button(bo, "Pack").tap();
    await button(bo, "Pack: Hammer I").tap();
    await checkLayout(bo, "dungeon: a card with a friend to give to", {
      inView: { "its buttons": ".note .button" },
    });
    await button(bo, "Cancel").tap();
    await button(bo, "Journal").tap();
    await button(bo.getByRole("dialog"), "Hammer").tap();
    await checkLayout(bo, "dungeon: the journal");
    await button(bo, "Close").tap();
    await button(bo, "Pack").tap();
  });
  await bothAct(ada, bo);

  await bo.reload();
  await expect(friend(bo)).toContainText("Ada");
  await expect(friend(ada)).not.toContainText("Bot");
  await bothAct(ada, bo);

  const stoppedAt = await turnNumber(ada);
  await host.stop();
  for (const page of [ada, bo]) await expect(heading(page, "The host has stopped")).toBeVisible();
  await startHost({ port: host.port });
  for (const [page, other] of [
    [ada, "Bo"],
    [bo, "Ada"],
  ] as const) {
    await expect(heading(page, "The host has stopped")).toBeHidden();
    await expect(friend(page)).toContainText(other);
    await expect(friend(page)).not.toContainText("Bot");
  }
  expect(await turnNumber(bo)).toBe(stoppedAt);
  await bothAct(ada, bo);
  await expect(button(ada, "Weapon: empty")).toBeVisible();
  await button(bo, "Pack").tap();
  await expect(button(bo, "Pack: Hammer I")).toBeVisible();
});
