// What every screen must be: accessible, within a phone's width, and light.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, heading } from "./harness/shell";
import { expect, test } from "./harness/test";

const games = ["royale", "voxel", "calabash", "dungeon", "towers"];
const axe = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

async function seriousFindings(page: Page): Promise<string[]> {
  await page.evaluate(axe);
  await page.evaluate(() =>
    Promise.allSettled(
      [...document.querySelectorAll("dialog")]
        .flatMap((one) => one.getAnimations())
        .map(({ finished }) => finished),
    ),
  );
  const { violations } = await page.evaluate("axe.run()");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

/** What sticks out of the window's sides, and the buttons whose words stick out of them. */
function overflows(): string[] {
  const scrollsSideways = (one) =>
    one &&
    one !== document.body &&
    ((/auto|scroll/.test(getComputedStyle(one).overflowX) && !one.matches("dialog")) ||
      scrollsSideways(one.parentElement));
  return [
    ...document.querySelectorAll("button, a, input, h1, h2, h3, p, dialog, .segments span, .stick-knob"),
  ]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }) && !scrollsSideways(one.parentElement))
    .filter((one) => {
      const { left, right } = one.getBoundingClientRect();
      return (
        left < -1 ||
        right > innerWidth + 1 ||
        (one.matches(".button, dialog, .segments span, .stick-knob") && one.scrollWidth > one.clientWidth + 1)
      );
    })
    .map((one) => `${one.className} ${one.textContent.slice(0, 40)}`);
}

/** Goes through the shell and each game by their structure, so that it works in any language. */
async function tour(page: Page, url: string, inspect: (screen: string) => Promise<void>): Promise<void> {
  const visit = async (place: string, ready: string): Promise<void> => {
    await page.goto(`${url}#/${place}`);
    await page.waitForLoadState("networkidle");
    await page.locator(ready).first().waitFor();
    await inspect(`/${place}`);
  };
  await visit("", ".card");
  await page.locator(".top-bar .round").first().click();
  await inspect("settings");
  await page.keyboard.press("Escape");
  await visit("replays", "h1");
  await visit("owner", ".owner-figures");
  for (const game of games) {
    await visit(game, ".hero");
    if (await page.locator(".intro .large").count()) {
      await page.locator(".intro .large").click();
      await page.locator(".lobby-start").waitFor();
      await inspect(`${game} lobby`);
      await page.goto(`${url}#/${game}`);
    }
    // A game shows its touch controls only to somebody who has touched.
    const play = page.locator(".intro .huge");
    await ((await page.evaluate(() => navigator.maxTouchPoints > 0)) ? play.tap() : play.click());
    await page.locator(".match-bar").waitFor();
    await page.locator(".match .centred progress").waitFor({ state: "detached" });
    await inspect(`${game} match`);
    await page.locator(".match-bar button").first().click();
    await page.locator("dialog .menu").waitFor();
    await inspect(`${game} menu`);
  }
}

for (const hasTouch of [false, true])
  test(`@full no page, lobby, match or menu has a serious finding of axe, ${hasTouch ? "by touch" : "by mouse"}`, async ({
    startHost,
    newVisitor,
  }) => {
    test.slow();
    const { url, ownerLink } = await startHost();
    const page = await newVisitor({ viewport: { width: 844, height: 390 }, hasTouch });
    await page.goto(ownerLink);
    await tour(page, url, async (screen) => {
      expect.soft(await seriousFindings(page), screen).toEqual([]);
    });
  });

for (const [locale, width, height] of [
  ["ru", 390, 844],
  ["vi", 844, 390],
] as const) {
  test(`@full nothing overflows a phone of ${width}x${height}, in ${locale}`, async ({
    startHost,
    newVisitor,
  }) => {
    test.slow();
    const { url, ownerLink } = await startHost();
    const page = await newVisitor({ locale, viewport: { width, height }, hasTouch: true });
    await page.goto(ownerLink);
    await tour(page, url, async (screen) => {
      expect.soft(await page.evaluate(overflows), screen).toEqual([]);
    });
  });
}

test("the settings are worked by keyboard alone, take effect and last", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ viewport: { width: 1280, height: 720 } });
  await page.goto((await startHost()).url);
  const tabTo = async (control): Promise<void> => {
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((one) => one === document.activeElement)); ++presses) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(button(page, "Settings"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByLabel("Your name", { exact: true }));
  await page.keyboard.type("Ada\n");
  await tabTo(page.getByRole("radio", { name: "100%" }));
  await page.keyboard.press("ArrowRight");
  for (const name of ["Reduced motion", "Colour-blind palette"]) {
    await tabTo(page.getByLabel(name));
    await page.keyboard.press("Space");
  }
  await tabTo(page.getByRole("radio", { name: "Survival2D" }));
  await page.keyboard.press("Space");
  await tabTo(button(page, /Reload$/));
  await page.keyboard.press("Enter");
  await page.keyboard.press("KeyT");

  await page.reload();
  await expect(button(page, "Change your name: Ada")).toBeVisible();
  await expect(page.locator("html")).toHaveClass("still colour-blind");
  await expect(page.locator("html")).toHaveCSS("font-size", "18.4px");
  expect(await page.evaluate(() => localStorage["parlor.keys.royale"])).toBe('{"reload":"KeyT"}');
});

test("a browser without WebGL2 is told so", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.goto(`${(await startHost()).url}#/voxel`);
  await button(page, "Play").click();
  await expect(heading(page, "The game could not run here")).toBeVisible();
  await expect(page.getByText("needs WebGL2")).toBeVisible();
});

test("@full the home page is under 150 kB, and each game under 1 MB with only its own module", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const downloads = (page: Page) =>
    page.evaluate(() =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map(
        ({ name, encodedBodySize }) => ({ name, encodedBodySize }),
      ),
    );
  const kilobytes = (files): number => files.reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000;
  for (const game of games) {
    const page = await newVisitor();
    await page.goto(url, { waitUntil: "networkidle" });
    const home = kilobytes(await downloads(page));
    await page.goto(`${url}#/${game}`);
    await button(page, "Play").click();
    await page.locator(".match-bar").waitFor();
    await page.locator(".match .centred progress").waitFor({ state: "detached" });
    const files = (await downloads(page)).filter(({ name }) => !name.endsWith(".woff2"));
    console.log(`home ${home} kB, ${game} ${kilobytes(files)} kB`);
    expect.soft(home).toBeLessThan(150);
    expect(kilobytes(files), game).toBeLessThan(1000);
    expect(files.filter(({ name }) => name.endsWith(".wasm") && !name.includes(`/${game}-`))).toEqual([]);
    await page.close();
  }
});
