import { Caller } from "../../../../tests/browser/harness/api";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { checkLayout, test } from "../../../../tests/browser/harness/layout";
import { button } from "../../../../tests/browser/harness/shell";

test.use({ launchOptions: withoutGpu });

test("the layout of Paddles", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const { games } = await new Caller(url).ask("GET", "games");
  test.skip(!games.some(({ id }) => id === "paddles"), "it is not in PARLOR_GAMES");

  const page = await newVisitor();
  await page.goto(`${url}#/paddles`);
  await button(page, "Make a room").tap();
  await page.getByLabel("Points to win").fill("3");
  await page.keyboard.press("Enter");
  await checkLayout(page, "paddles: the lobby");

  await button(page, /^Start/).tap();
  await page.locator(".score").waitFor();
  const inView = { "the court": "canvas", "the score": ".score" };
  await checkLayout(page, "paddles: playing", { inView });

  await page.locator(".after-match").waitFor({ timeout: 120_000 });
  await checkLayout(page, "paddles: the result");

  await page.goto(url + (await page.getByRole("link", { name: /replay/i }).getAttribute("href")));
  await page.locator(".transport").waitFor();
  await checkLayout(page, "paddles: a replay", { inView });
});
