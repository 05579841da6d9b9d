import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, heading, joinRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { openRoom, phone, purse, straightRoad, tapTile } from "./board";

test.use({ launchOptions: withoutGpu });

/** No wave comes, so only what is sent decides: a rat scratches a castle, and a giant brings it down. */
const rules = `
game = "towers"
version = 1
campaign.step_ms = 40
campaign.enemies.rat = { speed = 60, health = 9000, harm = 1, unstoppable = true }
campaign.enemies.giant = { speed = 60, health = 9000, harm = 10, unstoppable = true }
[versus]
castle = 10
coins = 400
pay_every = 10000
first_rest = 10000
wage = 0
sends = [
  { enemy = "rat", count = 2, every = 1, price = 40, income = 3, from_wave = 0 },
  { enemy = "giant", count = 1, every = 1, price = 100, income = 5, from_wave = 0 },
  { enemy = "bat", count = 1, every = 1, price = 10, income = 1, from_wave = 3 },
]
`;

test("three play versus to a winner, one on a phone, and the replay shows any board", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const ada = await newVisitor(phone);
  const bob = await newVisitor({ viewport: { width: 1120, height: 560 } });
  const cy = await newVisitor({ viewport: { width: 720, height: 540 } });
  const options = { mode: "versus", players: 3 };
  const link = await openRoom(ada, url, { name: "Ada", map: straightRoad, start: false, options });
  await joinRoom(bob, link, "Bob");
  await joinRoom(cy, link, "Cy");
  await button(ada, /^Start/).tap();
  for (const page of [ada, bob, cy]) await expect(page.getByRole("timer")).toHaveText(/^\d+:\d\d$/);

  await test.step("a tower is built by touch, and a rival looks at it", async () => {
    await button(ada, /^Archer,/).tap();
    await tapTile(ada, 6, 2);
    await button(ada, "Build here").tap();
    await expect(purse(ada)).toHaveText("330");
    await button(cy, /^Look at Ada/).click();
    await expect(button(cy, /^Look at You/)).toBeVisible();
    await expect(button(cy, /^Archer,/)).toBeHidden();
    await button(cy, "Back to my board").click();
    await expect(purse(cy)).toHaveText("400");
  });

  await test.step("a send by the keys raises the sender's income, and its target is told", async () => {
    await expect(button(bob, /^Send Bat/)).toBeDisabled();
    await button(bob, "Send to All in turn").click();
    await expect(button(bob, "Send to Ada")).toBeVisible();
    await bob.keyboard.press("KeyS");
    await bob.keyboard.press("Digit1");
    await expect(ada.getByTitle("Bob sends Rat × 2")).toBeVisible();
    await expect(purse(bob)).toHaveText("360");
    await expect(bob.locator(".income")).toHaveText("+3");
    await expect(button(cy, "Look at Ada, castle 8")).toBeVisible();
  });

  await test.step("the first to fall watches the rest", async () => {
    await button(ada, "Send").tap();
    await button(ada, "Send to All in turn").tap();
    await button(ada, "Send to Bob").tap();
    await expect(button(ada, "Send to Cy")).toBeVisible();
    await button(ada, /^Send Giant/).tap();
    await expect(cy.getByText("You are out, in place 3 of 3.")).toBeVisible();
    await expect(cy.getByTitle("Next wave", { exact: true })).toBeHidden();
    await expect(button(cy, "Got it")).toBeHidden();
    await button(cy, /^Look at Bob/).click();
    await expect(cy.locator(".caption")).toContainText("Straight · Bob");
    await expect(button(ada, /^Send to/), "one rival is no choice").toBeHidden();
  });

  await button(ada, /^Send Giant/).tap();
  await expect(heading(ada, "Victory!")).toBeVisible();
  await expect(heading(bob, "Place 2 of 3")).toBeVisible();
  await expect(heading(cy, "Place 3 of 3")).toBeVisible();
  const places = bob.getByRole("list", { name: "Places" }).getByRole("button");
  await expect(places).toHaveText([/^1 Ada 8/, /^2 Bob 0/, /^3 Cy 0/]);
  await places.first().click();
  await expect(bob.getByRole("table", { name: "Towers" })).toContainText("Archer");

  await bob.goto(`${url}${await bob.getByRole("link", { name: /replay/i }).getAttribute("href")}`);
  await button(bob, /^Look at Cy/).click();
  await expect(bob.getByRole("list", { name: "Players" })).toContainText("Cy");
});
