// Plays Survival2D in Chromium until there is a fight to see, and saves it as the README's picture.
// Usage: node scripts/screenshots.mjs [OUTPUT.jpg]     PARLOR and CHROMIUM name the programs to use.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "esbuild";

const output = process.argv[2] ?? "docs/images/royale.jpg";
const small = { width: 480, height: 270 };
const full = { width: 1280, height: 720 };
const mostMatches = 8;

// The usual map and bots, but with gear to hand and thick armour, so that a slow page lives to see a fight.
const rules = `
game = "royale"
version = 1
player.pickup_reach = 160
loot = { start = ["shotgun", "sniper", "helmet", "vest", "bandage", "medkit"], start_reach = 220 }
weapons.shotgun = { fire_time = 0.6, reload_time = 0.5 }
ammo.shotgun_ammo.stack = 30
armour = { helmet.absorbs = 0.9, vest.absorbs = 0.9 }
`;

// The browser tests' helpers are TypeScript, which Node cannot load by itself.
const helpers = join(process.cwd(), "build/screenshot-helpers.mjs");
await build({
  stdin: {
    contents: `
      export * from "./tests/browser/harness/chromium";
      export * from "./tests/browser/harness/host";
      export * from "./games/royale/tests/browser/pilot";
      export * from "./games/royale/tests/browser/route";`,
    resolveDir: ".",
  },
  outfile: helpers,
  bundle: true,
  platform: "node",
  format: "esm",
});
const { Host, Pilot, distance, headingFor, launchOptions, other, still, wallBetween } = await import(helpers);

/** Runs in the page. Holds it on the next frame that has an enemy nearby, a hit, and shots in the air. */
function freezeOnAction() {
  let framesSinceHit = Infinity;
  const isLively = ({ frame, scenery }) => {
    const { eye, view, figures, tracers, effects, hud, zone } = frame;
    const away = ({ x, y }) => Math.hypot(x - eye.x, 1.6 * (y - eye.y));
    const isInland = (axis) => Math.abs(eye[axis] - scenery.size / 2) < (scenery.size - view[axis]) / 2;
    framesSinceHit = effects.some(({ damage, byMe }) => damage > 0 && byMe) ? 0 : framesSinceHit + 1;
    const wanted = [
      figures.some((figure) => figure.weapon > 0 && away(figure) > 250 && away(figure) < 750),
      tracers.filter((tracer) => tracer.flown > 150 && away(tracer) < 800).length >= 3,
      framesSinceHit < 5,
      isInland("x") && isInland("y") && !zone.outside,
      !hud.result && !hud.task && !hud.prompt,
    ];
    return wanted.every(Boolean);
  };
  return new Promise((frozen) =>
    addEventListener("royale:frame", ({ detail }) => {
      if (!isLively(detail)) return;
      window.requestAnimationFrame = () => 0;
      frozen(true);
    }),
  );
}

async function gearUp(pilot) {
  const isSatisfied = ({ hud, piles }) => hud.result || !piles.some(({ id }) => id === hud.promptPile);
  let presses = 0;
  await pilot.until(
    (frame) => isSatisfied(frame) || ++presses > 40,
    () => pilot.page.keyboard.press("KeyF"),
  );
  const shotgun = pilot.page.getByRole("button", { name: "Shotgun", exact: true });
  if (await shotgun.isVisible()) await shotgun.click();
}

/** Makes for the middle of the map, and fights whoever is on the way. Returns when the player is out. */
async function fight(pilot) {
  for (let frame = await pilot.look(); !frame.hud.result; frame = await pilot.look()) {
    const enemy = other(frame);
    const inRange =
      enemy && distance(frame.eye, enemy) < 600 && !wallBetween(pilot.scenery, frame.eye, enemy);
    await pilot.steer(inRange ? still : headingFor(pilot.scenery, frame.eye, enemy ?? frame.zone.next));
    if (enemy) await pilot.aimAt(frame, enemy);
    await (inRange ? pilot.page.mouse.down() : pilot.page.mouse.up());
  }
}

async function tryMatch(browser, url) {
  const page = await browser.newPage({ viewport: small });
  try {
    // Not a newcomer, who would be shown the controls.
    await page.addInitScript(() => localStorage.setItem("parlor.royale.taught", "99"));
    await page.goto(`${url}#/royale`);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    const pilot = new Pilot(page);
    await gearUp(pilot);
    await page.setViewportSize(full);
    if (!(await Promise.race([page.evaluate(freezeOnAction), fight(pilot)]))) return false;
    mkdirSync(dirname(output), { recursive: true });
    await page.screenshot({ path: output, quality: 88, animations: "disabled" });
    return true;
  } finally {
    await page.close();
  }
}

const data = mkdtempSync(join(tmpdir(), "parlor-"));
const rulesFile = join(data, "rules.toml");
writeFileSync(rulesFile, rules);
const host = await Host.start({ data, rulesFile });
const browser = await chromium.launch(launchOptions);
try {
  for (let match = 1; !(await tryMatch(browser, host.url)); ++match) {
    if (match === mostMatches) throw new Error(`there was no fight to show in ${mostMatches} matches`);
  }
  console.log(`Saved ${output}`);
} finally {
  await browser.close();
  await host.stop();
  rmSync(data, { recursive: true });
}
