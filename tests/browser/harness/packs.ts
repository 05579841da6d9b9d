// Making a pack, dropping it on a game's page, and finding its image on the screen.

import { expect, type Page, test } from "@playwright/test";
import { Caller } from "./api";
import type { Host, HostSettings } from "./host";
import { openReplays } from "./shell";

/** Drops a rules file and `sign.png`, a square of a magenta that no game's own art has. */
export function dropPack(page: Page, rules: string): Promise<void> {
  return page.evaluate(async (text) => {
    const canvas = new OffscreenCanvas(32, 32);
    const brush = canvas.getContext("2d");
    brush.fillStyle = "#ff00ff";
    brush.fillRect(0, 0, 32, 32);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "pack.toml"));
    dataTransfer.items.add(new File([await canvas.convertToBlob()], "sign.png"));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, rules);
}

/** On a game's page. The pack is the chosen one afterwards. */
export async function addPack(page: Page, rules: string): Promise<void> {
  await expect(page.getByLabel("Add a pack")).toBeAttached();
  await dropPack(page, rules);
  await expect(page.getByText("is added, and your next game plays it")).toBeVisible();
}

/** How many pixels of the screen are of that magenta, in light or shade. */
export async function signPixels(page: Page): Promise<number> {
  const screenshot = (await page.screenshot()).toString("base64");
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
    brush.drawImage(image, 0, 0);
    const { data } = brush.getImageData(0, 0, image.width, image.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
      if (red > 90 && green < red / 5 && Math.abs(red - blue) < red / 5) count += 1;
    }
    return count;
  }, screenshot);
}

export const seesSign = (page: Page): Promise<void> =>
  expect.poll(() => signPixels(page), { message: "pixels of the pack's image" }).toBeGreaterThan(30);

export function startEmptyHost(startHost: (settings: Partial<HostSettings>) => Promise<Host>): Promise<Host> {
  return startHost({ data: test.info().outputPath("other-data") });
}

/** Closes the page's room, saves the file of its replay, and opens that on the other host. */
export async function carryReplay(page: Page, from: Host, to: Host): Promise<void> {
  await Caller.owner(from.ownerLink).ask("DELETE", `owner/rooms/${page.url().split("/").at(-1)}`);
  const file = test.info().outputPath("match.replay");
  await page.goto(from.url);
  await (await openReplays(page)).locator("a[href*='#/replays/']").click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save as a file" }).click();
  await (await download).saveAs(file);
  await page.goto(`${to.url}#/replays`);
  await expect(page.getByText("You have no replays yet")).toBeVisible();
  await page.getByLabel("Open a file").setInputFiles(file);
}
