// The layout test. Each layout.spec.ts plays its way to a state, and calls `checkLayout`:
//
//   test("the layout of a duel", async ({ startHost, newVisitor }) => {
//     const page = await newVisitor();
//     ...
//     await checkLayout(page, "duel: fighting", { inView: { "the squads": ".squad" } });
//
// That freezes the page, shows it at each size in each language, and then lets it go on as it was. It fails on:
//
//   - a control that is off screen and cannot be scrolled to, or that anything is painted over
//   - on a phone, a control that is under 40 px in either direction
//   - text that is clipped, ends in an ellipsis or sticks out of its box (a user's name in a <bdi> may be shortened)
//   - anything that the state names in `inView`, if it is covered or needs scrolling
//
// With LAYOUT_SHOTS=FOLDER it saves a screenshot of every state, size and language there.

import { join } from "node:path";
import type { CDPSession, Page } from "@playwright/test";
import { buildSync } from "esbuild";
import type { LayoutRules } from "./in-page/faults";
import { test as base, expect } from "./test";

export type { Box } from "./in-page/geometry";
export { expect, type LayoutRules };

export interface Screen {
  width: number;
  height: number;
  touch: boolean;
}

/** A visitor starts on the last, so a check ends where it began. */
const screens: Screen[] = [
  { width: 360, height: 640, touch: true },
  { width: 750, height: 340, touch: true },
  { width: 1280, height: 720, touch: false },
  { width: 390, height: 844, touch: true },
];
const shots = process.env.LAYOUT_SHOTS;

const probe = buildSync({
  entryPoints: ["tests/browser/harness/in-page/probe.ts"],
  bundle: true,
  write: false,
}).outputFiles[0].text;

/** Its visitors have a phone of 390x844, unless they are given other options. WebGL draws only for screenshots. */
export const test = base.extend({
  newVisitor: async ({ newVisitor }, use) => {
    await use(async (options, browser) => {
      const page = await newVisitor(
        { viewport: { width: 390, height: 844 }, hasTouch: true, ...options },
        browser,
      );
      await page.addInitScript(shots ? probe : `${probe}; layoutProbe.skipWebGlDrawing()`);
      return page;
    });
  },
});

/** A session's emulation ends with it, so each page keeps one. */
const devtools = new WeakMap<Page, CDPSession>();

async function show(page: Page, { width, height, touch }: Screen): Promise<void> {
  const session = devtools.get(page) ?? (await page.context().newCDPSession(page));
  devtools.set(page, session);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: touch });
  await page.setViewportSize({ width, height });
  await page.evaluate((byTouch) => layoutProbe.adaptToScreen(byTouch), touch);
}

/** Rules that depend on the screen, such as areas of a canvas, are a function. It is called after a frame at that size. */
type Rules = LayoutRules | ((screen: Screen) => LayoutRules | Promise<LayoutRules>);

/** One line for each fault, with the sizes and languages that have it. */
export async function layoutFaults(page: Page, state: string, rules: Rules = {}): Promise<string[]> {
  const touch = await page.evaluate(() => {
    layoutProbe.freeze();
    return navigator.maxTouchPoints > 0;
  });
  const original = { ...(page.viewportSize() as Screen), touch };
  const found = new Map<string, string[]>();
  const languages = ["ru", "en"];
  for (const screen of screens) {
    await show(page, screen);
    // Each size starts in the language that the last one ended in, and the last of all is English.
    for (const language of languages.reverse()) {
      await page.evaluate((code) => layoutProbe.speak(code), language);
      const now = typeof rules === "function" ? await rules(screen) : rules;
      const faults = await page.evaluate((given) => layoutProbe.findFaults(...given), [
        now,
        screen.touch,
      ] as const);
      const view = `${screen.width}x${screen.height} ${language}`;
      for (const fault of new Set(faults)) found.set(fault, [...(found.get(fault) ?? []), view]);
      if (shots)
        await page.screenshot({ path: join(shots, `${`${state} ${view}`.replace(/\W+/g, "-")}.png`) });
    }
  }
  if (JSON.stringify(original) !== JSON.stringify(screens.at(-1))) await show(page, original);
  await page.evaluate(() => layoutProbe.thaw());
  return [...found].map(([fault, views]) => `${state} [${views.join(", ")}]: ${fault}`);
}

/** The test goes on after a failure, so that one run lists every state's faults. */
export async function checkLayout(page: Page, state: string, rules?: Rules): Promise<void> {
  const faults = await test.step(state, () => layoutFaults(page, state, rules));
  expect.soft(faults.length, `layout faults:\n${faults.join("\n")}\n`).toBe(0);
}
