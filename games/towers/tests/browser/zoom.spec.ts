import type { Page } from "@playwright/test";
import { withoutGpu } from "../../../../tests/browser/harness/chromium";
import { button } from "../../../../tests/browser/harness/shell";
import { expect, test } from "../../../../tests/browser/harness/test";
import { desktop, phone, purse, spot } from "./board";

test.use({ launchOptions: withoutGpu });

const size = { columns: 64, rows: 64 };
const clearing = { column: 20, row: 2 };
const rules = 'game = "towers"\nversion = 1\ncampaign = { wage = 0, first_rest = 10000 }';

/** A short road, and rock everywhere but in the clearing: a tower can be built only if the zoom held its place. */
function largestMap(): string {
  const rows = Array.from({ length: size.rows }, () => Array<number>(size.columns).fill(8));
  rows[0]?.splice(0, 2, 3, 7);
  rows[clearing.row]?.splice(clearing.column, 1, 0);
  return rows.map((row) => row.join(",")).join("\r\n");
}

/** Tests the map from the editor, and returns where the clearing is on the page. */
async function testInEditor(page: Page, url: string, file: string): Promise<{ x: number; y: number }> {
  await page.goto(`${url}#/towers/editor`);
  await page.getByLabel("Open", { exact: true }).setInputFiles(file);
  await button(page, "Save and test").click();
  await expect(page.getByText(/to zoom in/)).toBeVisible();
  const board = page.locator(".board");
  const corner = (await board.boundingBox()) ?? { x: 0, y: 0 };
  const { x, y } = await spot(board, clearing.column, clearing.row, size);
  return { x: corner.x + x, y: corner.y + y };
}

test("the wheel zooms in on the tile under the pointer, and a test leads back to the editor @full", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor(desktop);
  const { x, y } = await testInEditor(page, url, writeFile("Quarry.csv", largestMap()));
  const start = Number(await purse(page).innerText());
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -1200);
  await expect(page.getByText(/to zoom in/)).toBeHidden();
  await page.keyboard.press("Digit1");
  await page.mouse.click(x, y);
  await expect(purse(page)).toHaveText(`${start - 70}`);

  await page.getByRole("link", { name: "Back to the editor" }).click();
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue("Quarry");
});

test("a pinch zooms in on the tile between the fingers @full", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const { url } = await startHost({ rules });
  const page = await newVisitor(phone);
  const { x, y } = await testInEditor(page, url, writeFile("Quarry.csv", largestMap()));
  const start = Number(await purse(page).innerText());
  const screen = await page.context().newCDPSession(page);
  const fingers = (reach: number) => [-reach, reach].map((offset, id) => ({ x: x + offset, y, id }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
  for (const reach of [50, 80, 110])
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(reach) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.getByText(/to zoom in/)).toBeHidden();
  await button(page, /^Archer,/).tap();
  await page.touchscreen.tap(x, y);
  await button(page, "Build here").tap();
  await expect(purse(page)).toHaveText(`${start - 70}`);
});
