// Automatic quality. Frame times are simulated, so that nothing here depends on how fast this machine is.

import { QualityGovernor } from "../../web/engine/quality-governor";
import { pretendGraphicsCard } from "./harness/graphics-card";
import { button } from "./harness/shell";
import { expect, test } from "./harness/test";

const displayMs = 1000 / 60;

/** Runs for so long on a machine whose frames cost `costs[level]` ms. Returns each change, as [seconds, level]. */
function run(governor: QualityGovernor, seconds: number, costs: number[], scriptShare = 0.5): number[][] {
  const changes = [];
  for (let ms = 0; ms < 1000 * seconds; ) {
    const { level } = governor;
    const frameMs = Math.max(displayMs, costs[level]);
    governor.addFrame({ frameMs, scriptMs: scriptShare * costs[level] });
    ms += frameMs;
    if (governor.level !== level) changes.push([ms / 1000, governor.level]);
  }
  return changes;
}

for (const [name, start, costs, settled] of [
  ["a fast machine stays high", 2, [4, 6, 9], 2],
  ["a fast machine that starts low rises", 0, [4, 6, 9], 2],
  ["a middling machine falls once", 2, [12, 22, 40], 1],
  ["a slow machine falls to the lowest", 2, [45, 100, 190], 0],
  ["a display of 30 Hz keeps the highest", 2, [33.3, 33.3, 33.3], 2],
] as const) {
  test(`quality: ${name}, within 5 s`, () => {
    const governor = new QualityGovernor(start, 2);
    expect(run(governor, 120, [...costs]).filter(([seconds]) => seconds > 5)).toEqual([]);
    expect(governor.level).toBe(settled);
  });
}

test("quality does not flicker between a level that is smooth and one that is slow", () => {
  const changes = run(new QualityGovernor(2, 2), 600, [8, 15, 34]);
  expect(changes.map(([, level]) => level)).toEqual([1, 2, 1, 2, 1]);
  expect(changes[1][0]).toBeGreaterThan(30);
  expect(changes[3][0]).toBeGreaterThan(150);
});

test("quality rises again within 5 s once the machine has time", () => {
  const governor = new QualityGovernor(2, 2);
  run(governor, 10, [30, 60, 110]);
  expect(governor.level).toBe(0);
  run(governor, 5, [3, 6, 11]);
  expect(governor.level).toBe(2);
});

test("one stall does not lower the quality", () => {
  const governor = new QualityGovernor(2, 2);
  run(governor, 2, [4, 6, 9]);
  governor.addFrame({ frameMs: 60_000, scriptMs: 5 });
  expect(run(governor, 5, [4, 6, 9])).toEqual([]);
});

test("at a low quality, text keeps every pixel of a dense screen", async ({ startHost, newVisitor }) => {
  const page = await newVisitor({ viewport: { width: 480, height: 320 }, deviceScaleFactor: 2 });
  await page.addInitScript(() => localStorage.setItem("parlor.quality", '"low"'));
  await page.goto(`${(await startHost()).url}#/calabash`);
  await button(page, "Play").click();
  await button(page, "Ready").click();
  const layers = page.locator(".battlefield canvas");
  const densities = () =>
    layers.evaluateAll((all: HTMLCanvasElement[]) =>
      all.map(({ width, clientWidth }) => Math.round(width / clientWidth)),
    );
  await expect.poll(densities).toEqual([1, 2]);
  const hasInk = (canvas: HTMLCanvasElement): boolean =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => layers.last().evaluate(hasInk)).toBe(true);
});

test("a match waits for a page that is slow to set it up", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...values) => {
      await new Promise((later) => setTimeout(later, 3000));
      return instantiate(...values);
    };
  });
  const rules =
    'game = "royale"\nversion = 1\nzone.phases = [{ wait = 100, shrink = 10, radius = 0, damage = 1 }]';
  await page.goto(`${(await startHost({ rules })).url}#/royale`);
  const firstFrame = page.evaluate(
    () =>
      new Promise((drawn) =>
        addEventListener("royale:frame", ({ detail }) => drawn(detail.frame.zone), { once: true }),
      ),
  );
  await button(page, "Play").click();
  const { secondsLeft } = (await firstFrame) as { secondsLeft: number };
  const secondsNow = () =>
    page.evaluate(
      () =>
        new Promise((drawn) =>
          addEventListener("royale:frame", ({ detail }) => drawn(detail.frame.zone.secondsLeft), {
            once: true,
          }),
        ),
    );
  expect(secondsLeft).toBeGreaterThan(99);
  await expect.poll(secondsNow).toBeLessThan(secondsLeft - 0.5);
});

test("Survival2D draws its world with a graphics card, and with no WebGL at all", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  for (const hasCard of [true, false]) {
    const page = await newVisitor();
    if (hasCard) await pretendGraphicsCard(page);
    else
      await page.addInitScript(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
        };
      });
    await page.goto(`${url}#/royale`);
    await button(page, "Play").click();
    const colours = (canvas: HTMLCanvasElement): number => {
      const brush = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
        willReadFrequently: true,
      });
      brush.drawImage(canvas, 0, 0);
      return new Set(new Uint32Array(brush.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
    };
    await expect.poll(() => page.locator("canvas.world").evaluate(colours)).toBeGreaterThan(300);
    await page.goto("about:blank");
  }
});
