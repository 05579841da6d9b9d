// A small, bare map on which nothing happens unless a player makes it.

import type { Page } from "@playwright/test";
import type { Vector } from "#web/base/vector";
import { Guest } from "../../../../tests/browser/harness/guest";
import { arrive, button, fillSetting, makeRoom } from "../../../../tests/browser/harness/shell";
import type { Scenery } from "../../web/client";

const size = 2000;

/**
 * Everybody starts on a pistol. For ten minutes the storm covers only the very corners of the map, which are
 * further out than any team starts.
 */
export const arenaRules = `
game = "royale"
version = 1
match = { max_players = 4, stand_in_time = 600 }
player = { speed = 300, pickup_reach = 300, emote_time = 600 }
team = { knock_time = 600, knock_health = 250, revive_time = 1, revive_reach = 300, ping_time = 600 }
weapons.pistol = { body_damage = 10, head_damage = 10, magazine = 500, range = 1500 }
map = { size = ${size}, min_size = ${size} }
lands.maze.obstacles_per_100_tiles = 0
loot = { start = ["pistol"], start_reach = 150 }
modern = { island = false, map_scale = 1, lands = ["maze"], rivers = 0, cars_per_player = 0, airdrops = 0, piles_per_player = 0 }
zone.phases = [
  { wait = 0, shrink = 0.1, radius = 0.605, damage = 20 },
  { wait = 600, shrink = 600, radius = 0, damage = 20 },
]
`;

/** Open ground with a few cottages and many cars, and no storm. Everybody starts on grenades. */
export const villageRules = `
game = "royale"
version = 1
match = { max_players = 2, stand_in_time = 600 }
player.speed = 300
map = { size = 4000, min_size = 4000 }
lands.town = { walls = 0, obstacles_per_100_tiles = 0, buildings_per_100_tiles = 0.1, buildings = { house = 0, shop = 0 } }
loot = { start = ["frag", "smoke"], start_reach = 150 }
modern = { island = false, map_scale = 1, lands = ["town"], rivers = 0, cars_per_player = 2, airdrops = 0, piles_per_player = 0 }
zone.phases = [{ wait = 600, shrink = 600, radius = 0, damage = 1 }]
`;

/** The island, with a quick flight that waits so many seconds, and bots that never strike first. */
export const peacefulIsland = (wait: number): string => `
game = "royale"
version = 1
flight = { wait = ${wait}, speed = 9000, glide_speed = 5000 }
modern.truce = 600
`;

/** Places on the line through a building's door, by their distance from it, and the way in. */
export function doorsteps({ doors: [door] }: Scenery["buildings"][number]) {
  const out = { x: Math.round(Math.cos(door.outward)), y: Math.round(Math.sin(door.outward)) };
  return {
    outside: (gap: number): Vector => ({ x: door.x + gap * out.x, y: door.y + gap * out.y }),
    inward: { x: -out.x, y: -out.y },
  };
}

/** A place a few steps from the corner nearest to `place`. */
export function nearCorner({ x, y }: Vector): Vector {
  const inset = 350;
  return { x: x < size / 2 ? inset : size - inset, y: y < size / 2 ? inset : size - inset };
}

export const farCorner = ({ x, y }: Vector): Vector => nearCorner({ x: size - x, y: size - y });

/** Walking this way from near a corner leads into the storm. */
export const outward = ({ x, y }: Vector): Vector => ({
  x: Math.sign(x - size / 2),
  y: Math.sign(y - size / 2),
});

/** Makes a room for two players, and returns its link. */
export async function openArena(page: Page, hostUrl: string, name: string): Promise<string> {
  await arrive(page, hostUrl, name);
  const link = await makeRoom(page);
  await fillSetting(page, "Players", "2");
  await fillSetting(page, "Map seed", "1");
  return link;
}

/** Starts a match against somebody who never moves. */
export async function startAgainstDummy(page: Page, hostUrl: string): Promise<Guest> {
  const dummy = await Guest.join(await openArena(page, hostUrl, "Ada"));
  await button(page, "Start").click();
  return dummy;
}
