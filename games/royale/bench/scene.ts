import type { Page } from "@playwright/test";
import { freezeOn, type Scene } from "../../../bench/browser/scene";
import { button } from "../../../tests/browser/harness/shell";
import { other, Pilot, still } from "../tests/browser/pilot";
import { distance, headingFor, wallBetween } from "../tests/browser/route";

const pilots = new WeakMap<Page, Pilot>();

/** Finding a route takes most of a core, which would be missing from the page that is measured. */
const straightOn: typeof headingFor = (_, from, to) => {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
};

/** Makes for the middle of the map, and fights whoever is on the way. Its route ignores crates, so it breaks them. */
async function fight(page: Page, findWay = headingFor): Promise<void> {
  const pilot = pilots.get(page);
  const frame = await pilot.look();
  const { eye } = frame;
  const enemy = other(frame);
  const inRange = enemy && distance(eye, enemy) < 600 && !wallBetween(pilot.scenery, eye, enemy);
  const heading = inRange ? still : findWay(pilot.scenery, eye, frame.zone.next);
  await pilot.steer(heading);
  await pilot.aimAt(frame, inRange ? enemy : { x: eye.x + heading.x, y: eye.y + heading.y });
  if (inRange) await page.mouse.down();
  await page.waitForTimeout(300);
  const isStuck = !inRange && distance((await pilot.look()).eye, eye) < 10;
  if (!inRange) await (isStuck ? page.mouse.down() : page.mouse.up());
}

/** A hundred players, well armed and hard to kill, whom the zone drives together at once. */
export const scene: Scene = {
  id: "royale",
  rules: `
game = "royale"
version = 1
zone.phases = [
  { wait = 0, shrink = 30, radius = 0.18, damage = 0 },
  { wait = 600, shrink = 10, radius = 0, damage = 1 },
]
modern = { truce = 0, armour_wears = false, paces_fights = false }
flight = { wait = 0.5, speed = 20000, glide_speed = 5000 }
player = { health = 300, pickup_reach = 160 }
loot = { start = ["rifle", "helmet", "vest"], start_reach = 150 }
armour = { helmet.absorbs = 0.95, vest.absorbs = 0.95 }
`,

  approach: async (page) => button(page, "Play"),

  async setUp(page) {
    const pilot = new Pilot(page);
    pilots.set(page, pilot);
    await pilot.land();
    await pilot.pickUpGun();
    for (let press = 0; press < 8; ++press) await page.keyboard.press("KeyF", { delay: 150 });
    await pilot.until(
      ({ figures, zone }) => figures.length > 4 && !zone.shrinking,
      () => fight(page),
    );
  },

  play: (page) => fight(page, straightOn),

  async pose(page) {
    let frozen = false;
    const freezing = freezeOn(page, "royale:frame", ({ frame: { eye, figures, tracers, hud, zone } }) => {
      // Clear of the screen's edges and the HUD.
      const isNear = ({ x, y }) => Math.abs(x - eye.x) < 650 && Math.abs(y - eye.y) < 300;
      const isLoaded = hud.slots[hud.held].loaded > 0;
      return (
        figures.filter(isNear).length > 2 && tracers.length > 3 && isLoaded && !zone.outside && !hud.result
      );
    }).then(() => {
      frozen = true;
    });
    while (!frozen) await Promise.race([freezing, fight(page)]);
  },
};
