import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, heading, openReplays } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import {
  calmRules,
  Duelist,
  desktop,
  fighting,
  green,
  healths,
  orange,
  own,
  red,
  scorpion,
  snake,
  title,
  yellow,
} from "./duelist";

test.use({ launchOptions: withoutGpu });

/** Shots and skills fly for a few seconds, and then fatigue ends it. */
const shortRules = `
game = "calabash"
version = 1
match = { countdown = 1, fatigue_after = 4, fatigue = 10 }
`;

test("@wine two browsers play a duel to the end and agree on it, and one scrubs through its replay", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: shortRules });
  const ada = await Duelist.arrive(await newVisitor(), url, "Ada");
  const bo = await Duelist.arrive(await newVisitor(), url, "Bo");
  await bo.page.goto(await ada.play());
  await expect(ada.page.getByText("Bo is choosing")).toBeVisible();
  await bo.until(({ side }) => side === 1);
  await button(ada.page, "Next formation").click();
  for (const { page } of [ada, bo]) await button(page, "Ready").click();

  const [end, seenByBo] = await Promise.all([ada, bo].map((one) => one.until(({ winner }) => winner >= 0)));
  expect(healths(seenByBo)).toEqual(healths(end));
  expect(seenByBo.winner).toBe(end.winner);
  expect(
    healths(end)
      .slice(9 * (1 - end.winner))
      .slice(0, 9),
  ).toEqual(Array(9).fill(0));
  const [winner, loser] = end.winner === 0 ? [ada, bo] : [bo, ada];
  await expect(heading(winner.page, "YOU WIN")).toBeVisible();
  await expect(heading(loser.page, "YOU LOSE")).toBeVisible();
  await expect(ada.page.getByRole("region", { name: "Battle log" })).toContainText(/felled|fell,/);

  await test.step("a rematch starts from the last picks", async () => {
    for (const { page } of [ada, bo]) await button(page, "Play again").click();
    await expect(ada.page.getByText("Arrowhead")).toBeVisible();
    await expect(button(bo.page, "Monsters")).toHaveAttribute("aria-pressed", "true");
  });

  await bo.page.goto(url);
  await (await openReplays(bo.page)).getByRole("link", { name: title }).click();
  const position = bo.page.getByRole("slider", { name: "Position" });
  const seek = async (tick: number) => {
    await position.fill(`${tick}`);
    return bo.until((frame) => frame.side < 0 && frame.tick === tick);
  };
  await expect(bo.page.getByText("The fight begins.")).toBeAttached();
  await position.fill(`${end.tick}`);
  await expect(bo.page.getByText(/^Won by/)).toBeVisible();
  await expect(bo.page.getByText("The fight begins."), "the log has skipped ahead").toHaveCount(0);
  await expect(bo.page.locator(".marks button")).toHaveCount(
    healths(end).filter((health) => health === 0).length,
  );
  expect(healths(await seek(end.tick))).toEqual(healths(end));
  const middle = await seek(170);
  expect(healths(await seek(2))).not.toContain(0);
  expect((await seek(170)).figures).toEqual(middle.figures);
});

test("the maker wins a clash over sides, the guest is told, and a third person watches", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: calmRules });
  const ada = await Duelist.arrive(await newVisitor(), url, "Ada");
  const link = await ada.start("Classic");
  const bo = await Duelist.arrive(await newVisitor(), url, "Bo");
  await bo.page.goto(link);
  await expect(bo.page.getByText("Ada has that side, so you lead the Monsters")).toBeVisible();
  await button(bo.page, "Next formation").click();
  await bo.until(({ figures }) => figures[snake].at.x < 19);

  await button(ada.page, "Monsters").click();
  await expect(
    bo.page.getByText("Ada has that side, so you lead the Calabash Kids, in Long Snake."),
  ).toBeVisible();
  const given = await bo.until(({ side }) => side === 0);
  expect(given.figures.slice(0, 9).map(({ at }) => at.x)).toEqual(Array(9).fill(0.5));

  const cy = await Duelist.arrive(await newVisitor(), url, "Cy");
  await cy.page.goto(link);
  await expect(heading(cy.page, "You are watching")).toBeVisible();
  expect(healths(await cy.until(({ side }) => side < 0))).toEqual(Array(18).fill(0));
  for (const { page } of [ada, bo]) await button(page, "Ready").click();
  const watched = await cy.until(fighting);
  expect(healths(watched)).not.toContain(0);
  await button(cy.page, "Help").click();
  await expect(heading(cy.page, "Rules")).toBeVisible();
  await expect(heading(cy.page, "Controls")).toBeHidden();
  expect(watched.camps.map(({ name, steered }) => [name, steered])).toEqual([
    ["Bo", -1],
    ["Ada", -1],
  ]);
});

test("@quick keys and the mouse pick a formation, steer, switch, shoot and cast", async ({
  startHost,
  newVisitor,
}) => {
  const ada = await Duelist.arrive(
    await newVisitor(desktop),
    (await startHost({ rules: calmRules })).url,
    "Ada",
  );
  const { page } = ada;
  await ada.play();
  await button(page, "Help").click();
  await expect(page.getByRole("dialog")).toContainText("Magic Gourd");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByText("Crescent")).toBeVisible();
  await page.keyboard.press("Space");

  const start = await ada.until(fighting);
  await page.keyboard.press("d");
  await ada.until(({ figures }) => figures[red].at.x === start.figures[red].at.x + 1);
  await page.keyboard.press("e");
  await ada.until((frame) => own(frame).steered === orange);
  await page.keyboard.press("5");
  await ada.until((frame) => own(frame).steered === yellow);
  // In one go, so that a slow page cannot make a hold of the tap.
  await Promise.all([page.keyboard.down("f"), page.keyboard.up("f")]);
  await expect(button(page, /Iron Skin/)).toHaveAttribute("aria-disabled", "true");
  const { x, y } = await ada.find(green);
  await page.mouse.click(x, y - 8);
  await button(page, /^Scorpion/).click();
  const shooting = await ada.until(({ missiles }) => missiles.some(({ owner }) => owner === green));
  expect(own(shooting)).toMatchObject({ steered: green, target: scorpion });
});

test("a formation of one's own is kept with the profile, fought in, and deleted", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: calmRules });
  const ada = await Duelist.arrive(await newVisitor(desktop), url, "Ada");
  const { page } = ada;
  await ada.play();
  await button(page, "Make your own").click();
  await button(page, "a9: Red").click();
  await button(page, "h2").click();
  await page.getByLabel("Name").fill("Red <first>");
  await page.keyboard.press("Escape");
  await button(page.getByRole("dialog", { name: "Discard your changes?" }), "Cancel").click();
  await button(page, "Save").click();
  await expect(page.getByText("Red <first>")).toBeVisible();

  await page.reload();
  await expect(page.getByText("Red <first>")).toBeVisible();
  await button(page, "Ready").click();
  expect((await ada.until(fighting)).figures[red].at).toEqual({ x: 7.5, y: 1.5 });

  await page.goto(url);
  await ada.play();
  await button(page, "Edit").click();
  await button(page, "Delete").click();
  await button(page, "Cancel").click();
  await expect(page.getByLabel("Name")).toHaveValue("Red <first>");
  await button(page, "Delete").click();
  await button(page.getByRole("dialog", { name: "Delete this formation?" }), "Delete").click();
  await expect(page.getByText("1 of 8")).toBeVisible();
});

test("the fight does not begin while a player is in the formation editor", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules: calmRules });
  const ada = await Duelist.arrive(await newVisitor(desktop), url, "Ada");
  const bo = await Duelist.arrive(await newVisitor(), url, "Bo");
  await bo.page.goto(await ada.play());
  await expect(ada.page.getByText("Bo is choosing")).toBeVisible();
  await button(ada.page, "Ready").click();
  await expect(bo.page.getByText("Ada is ready")).toBeVisible();
  await button(ada.page, "Make your own").click();
  await expect(bo.page.getByText("Ada is choosing")).toBeVisible();
});

test("an upright phone plays by touch, on a turned field", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });
  const ada = await Duelist.arrive(page, (await startHost({ rules: calmRules })).url, "Ada");
  await ada.play();
  await button(page, "Ready").tap();
  const start = await ada.until(fighting);

  await expect(button(page, "Shoot")).toBeVisible();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 84, y: 780 });
  await touch("touchMove", { x: 84, y: 720 });
  await ada.until(({ figures }) => figures[red].at.x > start.figures[red].at.x + 1);
  await touch("touchEnd");

  await button(page, /Smash/).tap();
  await expect(button(page, /Smash/)).toHaveAttribute("aria-disabled", "true");
  await button(page, "Shoot").tap();
  await ada.until((frame) => own(frame).target >= snake);
  const { x, y } = await ada.find(yellow);
  await page.touchscreen.tap(x, y - 6);
  await ada.until((frame) => own(frame).steered === yellow);
});
