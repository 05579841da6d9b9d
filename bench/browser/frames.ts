// What each game costs a page. docs/performance.md has the method.

import type { CDPSession, Page } from "@playwright/test";
import { launchOptions, withoutGpu } from "../../tests/browser/harness/chromium";
import { button } from "../../tests/browser/harness/shell";
import { test } from "../../tests/browser/harness/test";
import type { Scene } from "./scene";
import { forEachScene } from "./scenes";

/** Nobody presses Play before the page has been painted. */
const readingMs = 3000;
/** For automatic quality. */
const settlingMs = 3000;
const measuredMs = 6000;
const gamesInARow = 10;

async function meter(page: Page): Promise<CDPSession> {
  const session = await page.context().newCDPSession(page);
  // The thread's own time, which leaves out its waits for the graphics card.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return session;
}

async function read(session: CDPSession): Promise<Record<string, number>> {
  const { metrics } = await session.send("Performance.getMetrics");
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

/** Notes the time of the next press, and of the first frame after it at which nothing is loading any more. */
function timeFirstFrame(): Promise<number> {
  return new Promise((shown) => {
    const onPress = ({ timeStamp }: Event): void => {
      const look = (): void => {
        const isShown =
          document.querySelector(".match canvas") && !document.querySelector(".match .centred progress");
        requestAnimationFrame(isShown ? () => shown(performance.now() - timeStamp) : look);
      };
      look();
    };
    addEventListener("click", onPress, { once: true, capture: true });
  });
}

/** Plays for a while. A frame is `presented` when the browser's compositor puts it on the screen. */
async function measure(page: Page, play: () => Promise<void>): Promise<Record<string, number>> {
  const browser = page.context().browser();
  const session = await meter(page);
  const counter = await page.evaluateHandle(() => {
    const count = { frames: 0 };
    const next = () => requestAnimationFrame(() => ++count.frames && next());
    next();
    return count;
  });
  await browser.startTracing(page, { categories: ["viz"] });
  const before = await read(session);
  const { frames: framesBefore } = await counter.jsonValue();
  for (const end = Date.now() + measuredMs; Date.now() < end; ) await play();
  const [after, { frames }] = await Promise.all([read(session), counter.jsonValue()]);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const during = ({ ts }): boolean => ts >= 1e6 * before.Timestamp && ts < 1e6 * after.Timestamp;
  const swaps = traceEvents.filter((event) => event.name === "Display::DrawAndSwap" && during(event));
  const seconds = after.Timestamp - before.Timestamp;
  const rounded = (value: number): number => Math.round(10 * value) / 10;
  return {
    framesPerSecond: rounded((frames - framesBefore) / seconds),
    presentedPerSecond: rounded(swaps.length / seconds),
    mainThreadMsPerFrame: rounded((1000 * (after.ThreadTime - before.ThreadTime)) / (frames - framesBefore)),
  };
}

for (const [mode, options] of Object.entries({ "disable-gpu": withoutGpu, swiftshader: launchOptions })) {
  const run = async (scene: Scene, page: Page): Promise<void> => {
    const start = await scene.approach(page);
    await start.waitFor();
    await page.waitForTimeout(readingMs);
    const [firstFrameMs] = await Promise.all([page.evaluate(timeFirstFrame), start.click()]);
    await scene.setUp(page);
    for (const end = Date.now() + settlingMs; Date.now() < end; ) await scene.play(page);
    const figures = await measure(page, () => scene.play(page));
    console.log(JSON.stringify({ game: scene.id, mode, firstFrameMs: Math.round(firstFrameMs), ...figures }));
    await page.screenshot({ path: test.info().outputPath("last-frame.png") });
  };
  forEachScene(`frames, ${mode}`, run, options);
}

forEachScene("memory", async (scene, page) => {
  const session = await meter(page);
  const held = { game: scene.id, heapMb: [], buffersMb: [], nodes: [], listeners: [], workers: [] };
  const megabytes = (bytes: number): number => Math.round(bytes / 1e4) / 100;
  for (let game = 0; game < gamesInARow; ++game) {
    await button(page, "Play").click();
    await page.locator(".match-bar").waitFor();
    await page.locator(".match .centred progress").waitFor({ state: "detached" });
    await page.waitForTimeout(1500);
    await page.evaluate((id) => location.assign(`#/${id}`), scene.id);
    await page.locator(".game-page").waitFor();
    // What one collection finalises, the next frees.
    for (let round = 0; round < 3; ++round) await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    const { Nodes, JSEventListeners } = await read(session);
    held.heapMb.push(megabytes(usedSize));
    held.buffersMb.push(megabytes(backingStorageSize));
    held.nodes.push(Nodes);
    held.listeners.push(JSEventListeners);
    held.workers.push(page.workers().length);
  }
  console.log(JSON.stringify(held));
});
