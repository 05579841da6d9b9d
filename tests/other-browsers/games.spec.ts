// Each game, played a little in Firefox and in WebKit. scripts/other-browsers.sh runs these.

import { calmRules, fighting, own } from "../../games/calabash/tests/browser/duelist";
import type { Frame as CalabashFrame } from "../../games/calabash/web/client";
import { arenaRules } from "../../games/royale/tests/browser/arena";
import { isArmed } from "../../games/royale/tests/browser/pilot";
import { distance, wallBetween } from "../../games/royale/tests/browser/route";
import type { Frame as RoyaleFrame, Scenery } from "../../games/royale/web/client";
import { tileCentre } from "../../games/towers/tests/browser/board";
import type { Frame as VoxelFrame } from "../../games/voxel/web/client";
import { Caller } from "../browser/harness/api";
import { Guest } from "../browser/harness/guest";
import { test as base, expect } from "../browser/harness/test";
import { startFirefox } from "./firefox";
import { Tab } from "./tab";
import { startWebKit } from "./webkit";

const browsers = { firefox: startFirefox, webkit: startWebKit };

/** Any error in the page fails the test. Its last screen is kept beside its other output. */
const test = base.extend<{ tab: Tab }>({
  // It depends on `startHost` so that it closes before the hosts do.
  tab: async ({ startHost: _ }, use, testInfo) => {
    const driver = await browsers[testInfo.project.name](testInfo.outputPath("home"));
    try {
      await driver.send("SetWindowRect", { x: 0, y: 0, width: 1024, height: 768 });
      const tab = new Tab(driver);
      await use(tab);
      await tab.saveScreenshot(testInfo.outputPath("last.png"));
      expect(await tab.faults(), "errors in the page").toEqual([]);
    } finally {
      await driver.quit();
    }
  },
});

/** Makes a room as `player` and enters it. Returns its link. */
async function enterRoom(
  tab: Tab,
  player: Caller,
  room: { game: string; [wish: string]: unknown },
): Promise<string> {
  await tab.open(player.url, { token: player.token, "voxel.viewDistance": 2, "towers.learnt": ["build"] });
  const { code } = await player.ask("POST", "rooms", { start: true, ...room });
  await tab.enter(room.game, code);
  return `${player.url}#/room/${code}`;
}

test("Survival2D: a player picks up a gun, fires and walks", async ({ startHost, tab }) => {
  const player = await Caller.arrive((await startHost({ rules: arenaRules })).url);
  const link = await enterRoom(tab, player, {
    game: "royale",
    start: false,
    options: { players: 2, map_seed: 1 },
  });
  await tab.find("button", "Start");
  const dummy = await Guest.join(link);
  expect(dummy.state.members).toHaveLength(2);
  await tab.click("button", "Start");

  const armed = await tab.until(isArmed, () => tab.press("f"));
  await tab.until<RoyaleFrame>(
    ({ hud }) => hud.slots[0].loaded < armed.hud.slots[0].loaded,
    () => tab.clickAt({ x: 400, y: 250 }),
  );
  // The seed fixes the map, but not where in it a player starts.
  const scenery = await tab.run(() => window.drawn.scenery as Scenery);
  const ways = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };
  const [key] = Object.entries(ways).find(
    ([, [x, y]]) => !wallBetween(scenery, armed.eye, { x: armed.eye.x + 100 * x, y: armed.eye.y + 100 * y }),
  );
  await tab.holding(key, () => tab.until<RoyaleFrame>(({ eye }) => distance(eye, armed.eye) > 5));
});

test("Cybrion: a player walks, and fills a box", async ({ startHost, tab }) => {
  const player = await Caller.arrive((await startHost()).url);
  const world = await player.ask("POST", "documents/new", {
    game: "voxel",
    kind: "world",
    name: "Flat",
    seed: 1,
    land: "flat",
  });
  await enterRoom(tab, player, { game: "voxel", document: world.id });
  await tab.find(".click-to-play");
  const arrived = await tab.until<VoxelFrame>(({ hud }) => hud.arrived);
  await tab.holding("w", () =>
    tab.until<VoxelFrame>(({ eye }) => Math.hypot(eye.x - arrived.eye.x, eye.z - arrived.eye.z) > 1),
  );

  await tab.clickAt({ x: 500, y: 100 });
  await tab.find(".lesson");
  // WebDriver's mouse has only places, and a locked pointer has only moves.
  await tab.until<VoxelFrame>(
    ({ stats }) => stats.aimedAt.startsWith("soil"),
    () => tab.run(() => void window.dispatchEvent(new MouseEvent("mousemove", { movementY: 100 }))),
  );
  for (const key of "5bbf") await tab.press(key);
  await tab.until<VoxelFrame>(({ hud }) => hud.canUndo);
});

test("Calabash Kids vs Monsters: a player starts a duel and steers a fighter", async ({ startHost, tab }) => {
  const player = await Caller.arrive((await startHost({ rules: calmRules })).url);
  await enterRoom(tab, player, { game: "calabash" });
  await tab.click("button", "Ready");
  const begun = await tab.until<CalabashFrame>((frame) => fighting(frame) && own(frame).steered >= 0);
  const { steered } = own(begun);
  await tab.holding("d", () =>
    tab.until<CalabashFrame>(({ figures }) => figures[steered].at.x > begun.figures[steered].at.x + 1),
  );
});

test("Undefined Behaviour: a player waits, and opens a chest", async ({ startHost, tab }) => {
  await enterRoom(tab, await Caller.arrive((await startHost()).url), {
    game: "dungeon",
    options: { seed: 1 },
  });
  await tab.find(".goal", "Turn 0");
  await tab.find(".prompt", "Open");
  await tab.press(".");
  await tab.find(".goal", "Turn 1");
  await tab.press("e");
  await tab.find(".log", "You take");
});

test("Tower Defense: a player builds a tower", async ({ startHost, tab }) => {
  await enterRoom(tab, await Caller.arrive((await startHost()).url), { game: "towers" });
  const coins = () => tab.run(() => Number(document.querySelector(".purse").textContent));
  await tab.click("button", "Pause");
  await tab.find("button", "Go on");
  const before = await coins();
  await tab.click("button", "Gold mine,");
  const board = await tab.find(".board");
  const tile = tileCentre(board, 1, 1);
  await tab.clickAt({ x: board.x + tile.x, y: board.y + tile.y });
  await expect.poll(coins).toBeLessThan(before);
});
