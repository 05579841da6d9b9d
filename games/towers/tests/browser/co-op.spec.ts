import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button, joinRoom } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { asVeteran, clickTile, desktop, openRoom, purse, spot, straightRoad } from "./board";

test.use({ launchOptions: withoutGpu });

const rules = 'game = "towers"\nversion = 1\ncampaign = { wage = 0, first_rest = 10000 }';

/** Whether the board has the second seat's blue around a tile. Its grass and road have none. */
async function showsBlue(page: Page, column: number, row: number): Promise<boolean> {
  const centre = await spot(page.locator(".board"), column, row);
  return page.locator(".board canvas").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
    const density = canvas.width / canvas.clientWidth;
    const [left, top, side] = [x - 30, y - 30, 60].map((length) => Math.round(length * density));
    const copy = new OffscreenCanvas(side, side).getContext("2d") as OffscreenCanvasRenderingContext2D;
    copy.drawImage(canvas, -left, -top);
    const { data } = copy.getImageData(0, 0, side, side);
    return data.some((red, at) => at % 4 === 0 && data[at + 2] > 230 && red < 130);
  }, centre);
}

test("allies see each other's pointers and pings, and give each other coins", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost({ rules });
  const [ada, bob] = [await newVisitor(desktop), await newVisitor(desktop)];
  for (const page of [ada, bob]) await asVeteran(page);
  const map = `${straightRoad}coins: 300\nwave: 1 rat every 1\n`;
  const link = await openRoom(ada, url, { name: "Ada", map, start: false, options: { mode: "campaign" } });
  await joinRoom(bob, link, "Bob");
  await button(ada, /^Start/).click();
  for (const page of [ada, bob]) await expect(purse(page)).toHaveText("300");

  const board = bob.locator(".board");
  expect(await showsBlue(ada, 4, 5)).toBe(false);
  await board.hover({ position: await spot(board, 4, 5) });
  await expect.poll(() => showsBlue(ada, 4, 5)).toBe(true);
  await bob.mouse.move(0, 0);
  await expect.poll(() => showsBlue(ada, 4, 5)).toBe(false);

  // A ping fades, so it is repeated until it is seen. The pointer has moved on by then.
  await expect(async () => {
    await button(bob, "Ping").click();
    await clickTile(bob, 8, 1);
    await board.hover({ position: await spot(board, 4, 5) });
    await expect.poll(() => showsBlue(ada, 4, 5)).toBe(true);
    expect(await showsBlue(ada, 8, 1)).toBe(true);
  }).toPass();

  await button(bob, "Give coins").click();
  await button(bob, /^Amount/).click();
  await button(bob, "Give Ada 100 coins").click();
  await expect(ada.getByText("Bob gave you 100 coins.")).toBeVisible();
  await ada.keyboard.press("KeyC");
  await ada.keyboard.press("Digit1");
  for (const page of [ada, bob])
    await expect(page.getByRole("list", { name: "Players" })).toHaveText("Ada 375Bob 225");
});
