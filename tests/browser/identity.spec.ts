import type { Page } from "@playwright/test";
import { createWorld } from "../../games/voxel/tests/browser/builder";
import { arrive, button } from "./harness/shell";
import { expect, test } from "./harness/test";

const isCalled = (page: Page, name: string) =>
  expect(button(page, `Change your name: ${name}`)).toBeVisible();

async function makeWorld(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name: "Cybrion" }).click();
  await createWorld(page, name);
  await page.getByRole("link", { name: "All games" }).click();
}

async function expectWorlds(page: Page, ...names: string[]): Promise<void> {
  await page.getByRole("link", { name: "Cybrion" }).click();
  for (const name of names) await expect(button(page, `Play ${name}`)).toBeVisible();
}

test("the owner's link opens the owner's profile on a new port, and in another browser", async ({
  startHost,
  newVisitor,
}) => {
  const first = await startHost();
  const page = await newVisitor();
  await arrive(page, first.ownerLink, "Olga");
  await makeWorld(page, "Hers");
  await first.stop();

  const second = await startHost();
  await page.context().clearCookies();
  const friends = await newVisitor();
  await arrive(friends, second.url, "Bob");
  for (const browser of [page, friends]) {
    await browser.goto(second.ownerLink);
    await isCalled(browser, "Olga");
    await expectWorlds(browser, "Hers");
  }

  await button(friends, /^Change your name/).click();
  await button(friends, "I have played here before").click();
  await button(friends, "Play as Bob").click();
  await isCalled(friends, "Bob");
  await expect(button(friends, "Play Hers")).toBeHidden();
});

test("a profile outlasts another data folder at its address, and the clearing of the page's storage", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor();
  await arrive(page, host.url, "Ann");
  await host.stop();

  const other = await startHost({ port: host.port, data: test.info().outputPath("other") });
  await page.goto("about:blank");
  await arrive(page, other.url, "Elsewhere");
  await other.stop();

  await startHost({ port: host.port });
  await page.context().clearCookies();
  await page.reload();
  await isCalled(page, "Ann");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await isCalled(page, "Ann");
  expect(await page.evaluate(() => document.cookie)).toBe("");
});

test("a friend at a new address comes back by the owner's press, or by a code, with what they made meanwhile", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [owner, friend, phone] = [await newVisitor(), await newVisitor(), await newVisitor()];
  await owner.goto(host.ownerLink);
  await arrive(friend, host.url, "Ann");
  await makeWorld(friend, "Before");
  await button(friend, /^Change your name/).click();
  await button(friend, "Recovery code").click();
  const code = await friend.getByText(/^\w{4}(-\w{4}){3}$/).innerText();

  await arrive(friend, `http://localhost:${host.port}/`, "Stranger");
  await makeWorld(friend, "Meanwhile");
  await button(friend, "I have played here before").click();
  await friend.getByLabel("What were you called?").fill("ann");
  await button(friend, "Ask the owner").click();
  await button(friend, "Yes, merge them").click();
  await button(owner, /^Yes, this is Ann/).click();
  await isCalled(friend, "Ann");
  await expectWorlds(friend, "Before", "Meanwhile");

  await arrive(phone, host.url, "Brother");
  await makeWorld(phone, "His");
  await button(phone, "I have played here before").click();
  await phone.getByLabel("Or type your recovery code").fill(code.toUpperCase());
  await button(phone, "Use the code").click();
  await button(phone, "No, keep it separate").click();
  await isCalled(phone, "Ann");
  await expectWorlds(phone, "Before", "Meanwhile");
  await expect(button(phone, "Play His")).toBeHidden();
});
