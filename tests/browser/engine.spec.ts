// Unit tests of web/engine's camera, particles and HUD state. They run in Node, with no page.

import { expect, test } from "@playwright/test";
import { signal } from "@preact/signals";
import { noise } from "../../web/engine/drawing";
import { publishIfChanged } from "../../web/engine/hud-state";

// The preferences read these when they are imported. They are removed again, since other tests share this process.
const fakes = {
  innerWidth: 1280,
  innerHeight: 720,
  window: { addEventListener() {} },
  localStorage: { getItem: () => null },
  matchMedia: () => ({ matches: false, addEventListener() {} }),
};
Object.assign(globalThis, fakes);
const { Camera } = await import("../../web/engine/camera");
const { Particles } = await import("../../web/engine/particles");
for (const name of Object.keys(fakes)) delete globalThis[name];

test("a camera zooms about the pointer, and never leaves its fitted view @quick", () => {
  const camera = new Camera();
  camera.fit({ x: 800, y: 400 }, { left: 0, top: 0, right: 100, bottom: 100 }, 16);
  expect(camera.origin).toEqual({ x: 200, y: 0 });
  camera.zoom(2, { x: 300, y: 100 });
  expect([camera.scale, camera.toWorld({ x: 300, y: 100 })]).toEqual([8, { x: 25, y: 25 }]);
  for (let step = 0; step < 100; ++step) {
    camera.zoom(0.5 + noise(step, 0, 1), { x: 800 * noise(step, 1, 1), y: 400 * noise(step, 2, 1) });
    camera.pan({ x: 900 * noise(step, 3, 1) - 450, y: 900 * noise(step, 4, 1) - 450 });
    const [from, to] = [camera.toWorld({ x: 0, y: 0 }), camera.toWorld(camera.viewport)];
    expect(Math.min(from.x + 50, from.y, 150 - to.x, 100 - to.y)).toBeGreaterThan(-1e-9);
  }
});

test("a camera glides after a short jump only, and its shake leaves aim alone @quick", () => {
  const camera = new Camera({ seconds: 1, axes: { x: 1, y: 0 }, frequency: Math.PI });
  const centres = [0, 5, 500, 550].map((x) => {
    camera.follow({ x, y: 0 }, 0, { min: 10, max: 100 });
    return camera.centre.x;
  });
  expect(centres).toEqual([0, 5, 500, 500]);
  camera.shake(6, 8);
  camera.shake(6, 8);
  camera.advanceShake(0.5);
  expect(camera.origin.x - camera.toScreen({ x: 0, y: 0 }).x).toBe(4);
});

test("particles wait, fade and end, the oldest first when full @quick", () => {
  const particles = new Particles<string[]>({ capacity: 2, fade: 0.5 });
  const log: string[] = [];
  for (const [name, delay] of Object.entries({ a: 0, b: 0, c: 1 })) {
    const draw = (to: string[], { alpha }) => to.push(`${name} ${alpha}`);
    particles.add({ life: 1, delay, draw });
  }
  for (let frame = 0; frame < 4; ++frame) {
    particles.advance(0.75);
    particles.draw(log);
  }
  expect(log).toEqual(["b 0.5", "c 1"]);
});

test("HUD state is published only when it differs @quick", () => {
  const first = { slots: [1, 2], zone: { seconds: Number.NaN } };
  const state = signal<object>(first);
  publishIfChanged(state, structuredClone(first));
  expect(state.value).toBe(first);
  for (const change of [{ slots: [1] }, { slots: [1, 2, 3] }, { zone: null }, { more: 0 }]) {
    state.value = first;
    publishIfChanged(state, { ...first, ...change });
    expect(state.value).not.toBe(first);
  }
});
