// What each game costs a page. docs/performance.md has the method.

import type { CDPSession, Page } from "@playwright/test";
import { button } from "../../tests/browser/harness/shell";
import { forEachScene } from "./scenes";

const measuredMs = 12_000;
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

/** In software, WebGL manages four frames a second. With every call made but no triangles, it keeps pace. */
function drawNothing(): void {
  const gl = WebGL2RenderingContext.prototype;
  const countAt = { drawElements: 1, drawElementsInstanced: 1, drawArrays: 2, drawArraysInstanced: 2 };
  for (const [name, place] of Object.entries(countAt)) {
    const draw = gl[name];
    gl[name] = function (...values) {
      values[place] = 0;
      draw.apply(this, values);
    };
  }
}

forEachScene("script time", async (scene, page) => {
  await page.evaluate(drawNothing);
  await scene.setUp(page);
  const session = await meter(page);
  const counter = await page.evaluateHandle(() => {
    const count = { frames: 0 };
    const next = () => requestAnimationFrame(() => ++count.frames && next());
    next();
    return count;
  });
  const before = await read(session);
  for (const end = Date.now() + measuredMs; Date.now() < end; ) await scene.play(page);
  const [after, { frames }] = await Promise.all([read(session), counter.jsonValue()]);
  const scriptMs = 1000 * (after.ScriptDuration - before.ScriptDuration);
  const framesPerSecond = frames / (after.Timestamp - before.Timestamp);
  console.log(JSON.stringify({ game: scene.id, scriptMsPerFrame: scriptMs / frames, framesPerSecond }));
});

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
