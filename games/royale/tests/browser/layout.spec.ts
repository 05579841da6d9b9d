import type { Page } from "@playwright/test";
import { Life, Prompt } from "#generated/royale_generated";
import { LeaveT, SayT } from "#generated/shell_generated";
import { Caller } from "../../../../tests/browser/harness/api";
import { launchOptions } from "../../../../tests/browser/harness/chromium";
import { Guest } from "../../../../tests/browser/harness/guest";
import { checkLayout, expect, type LayoutRules, test } from "../../../../tests/browser/harness/layout";
import { button, fillSetting, heading, joinRoom } from "../../../../tests/browser/harness/shell";
import type { Frame } from "../../web/client";
import { openArena, peacefulIsland } from "./arena";
import { Pilot, self } from "./pilot";

test.use({
  launchOptions: {
    ...launchOptions,
    args: [
      ...launchOptions.args,
      "--use-fake-device-for-media-stream",
      "--allow-loopback-in-peer-connection",
    ],
  },
});

const longName = "Wolfeschlegelsteinha";

/** Open ground. Bots keep the peace, and a frag at one's feet takes all of one's health. */
const openGround = (start: string, more: string): string => `
game = "royale"
version = 1
match = { max_players = 8, stand_in_time = 600 }
player.pickup_reach = 300
bullets.speed = 20000
weapons.frag = { fuse = 0.1, blast = 100, damage = 1000 }
weapons.pistol = { range = 6000, spread = 180, pellets = 2, fire_time = 0.05, body_damage = 100, magazine = 999 }
weapons.rifle = { range = 6000, spread = 180, pellets = 20, fire_time = 0.05, body_damage = 100, magazine = 999 }
map = { size = 4000, min_size = 4000 }
lands.town = { walls = 0, obstacles_per_100_tiles = 0, buildings_per_100_tiles = 0 }
loot = { start = ${JSON.stringify(start.split(" "))}, start_reach = 150 }
${more}
[modern]
island = false
map_scale = 1
lands = ["town"]
rivers = 0
airdrops = 0
piles_per_player = 0
truce = 600
`;

/** The storm covers the map at once, and does no harm. A revival does not end. */
const stormRules = `${openGround(
  "pistol rifle helmet vest long_scope frag smoke shotgun_ammo sniper_ammo medkit",
  `team = { knock_time = 600, knock_health = 500, revive_time = 600, revive_reach = 300 }
zone.phases = [
  { wait = 0, shrink = 0.1, radius = 0.002, damage = 0 },
  { wait = 600, shrink = 600, radius = 0.001, damage = 0 },
  { wait = 600, shrink = 600, radius = 0, damage = 1 },
]`,
)}cars_per_player = 0`;

/** No storm, and many cars. Whoever is knocked dies at once. */
const calmRules = `${openGround(
  "frag",
  `team.knock_time = 0.1
zone.phases = [{ wait = 600, shrink = 600, radius = 0, damage = 1 }]`,
)}cars_per_player = 2`;

/** The HUD, and whatever else must be in view. Armour, perks and ammunition share a row with the health. */
const hud = (...more: string[]): LayoutRules => ({
  dense: ".item-slot.minor",
  inView: Object.fromEntries([".health", ".storm-clock", ".counters", ...more].map((one) => [one, one])),
});

function carries(pilot: Pilot, { hud }: Frame, id: string): boolean {
  return hud.carried[pilot.scenery.matchInfo.items.findIndex((item) => item.id === id)] > 0;
}

async function pickUp(pilot: Pilot, ...ids: string[]): Promise<void> {
  await pilot.until(
    (frame) => ids.every((id) => carries(pilot, frame, id)),
    () => pilot.page.keyboard.press("KeyF"),
  );
}

async function dropFragAtFeet(pilot: Pilot): Promise<void> {
  await pilot.page.keyboard.press("Shift");
  const frame = await pilot.look();
  await pilot.aimAt(frame, frame.eye);
  await pilot.page.keyboard.press("KeyE");
  await pilot.until(({ hud }) => hud.life !== Life.Standing || hud.result);
}

/** Fires all around, a shot or two at a time. */
async function sprayUntil(pilot: Pilot, done: () => Promise<boolean>): Promise<void> {
  for (let angle = 0; !(await done()); angle += 2) {
    const frame = await pilot.look();
    await pilot.aimAt(frame, { x: frame.eye.x + Math.cos(angle), y: frame.eye.y + Math.sin(angle) });
    await pilot.page.mouse.down();
    await pilot.look();
    await pilot.page.mouse.up();
  }
}

async function joinAs(link: string, name: string): Promise<Guest> {
  const caller = await Caller.arrive(link);
  await caller.ask("PATCH", "profile", { name });
  return Guest.join(link, caller);
}

const voiceSwitch = (page: Page) => page.getByRole("checkbox", { name: "Voice chat" });

test("the layout of a squad in Survival2D", async ({ startHost, newVisitor }) => {
  test.slow();
  const { url } = await startHost({ rules: stormRules });
  const newPilot = async () => new Pilot(await newVisitor({ permissions: ["microphone"] }));
  const [ada, bea] = [await newPilot(), await newPilot()];
  const link = await openArena(ada.page, url, "Ada");
  await ada.page.getByRole("radio", { name: /^Squad/ }).click();
  await joinRoom(bea.page, link, longName);
  const guests: Guest[] = [];
  for (let i = 0; i < 6; ++i) guests.push(await joinAs(link, `${longName.slice(0, -1)}${i}`));
  for (const { page } of [ada, bea]) await voiceSwitch(page).check();
  await button(ada.page, "Start").click();

  await test.step("with a full pack", async () => {
    await ada.page.locator(".lesson").waitFor();
    await ada.page.locator(".player-away").waitFor({ state: "hidden" });
    await checkLayout(ada.page, "royale: the first seconds", hud(".lesson", ".mates", ".prompt"));
    await bea.until(
      ({ hud }) => hud.slots[1].weapon > 0,
      () => bea.page.keyboard.press("KeyF"),
    );
    await pickUp(ada, ..."helmet vest long_scope frag smoke medkit".split(" "));
    await pickUp(ada, ..."pistol_ammo rifle_ammo shotgun_ammo sniper_ammo".split(" "));
    for (const { page } of [ada, bea]) await page.locator(".lesson").waitFor({ state: "detached" });
    await checkLayout(ada.page, "royale: in the storm", hud(".mates", ".alarm", ".prompt"));
  });

  await test.step("overlays", async () => {
    await ada.page.keyboard.press("KeyM");
    await checkLayout(ada.page, "royale: the map", {
      within: ".full-map",
      inView: { map: ".full-map canvas" },
    });
    await ada.page.keyboard.press("KeyC");
    await checkLayout(ada.page, "royale: emotes", { within: ".emotes" });
    await ada.page.keyboard.press("KeyC");
    await button(ada.page, "Menu").click();
    await checkLayout(ada.page, "royale: the menu");
    await button(ada.page, "Back to the game").click();
    await button(ada.page, "Chat").click();
    await checkLayout(ada.page, "royale: typing", { within: ".match-chat" });
    await ada.page.keyboard.press("Escape");
  });

  await test.step("down, and being revived", async () => {
    await dropFragAtFeet(ada);
    await expect(ada.page.getByText("Crawl to a teammate!")).toBeVisible();
    await checkLayout(ada.page, "royale: down", hud(".mates", ".alarm"));
    await bea.until(({ hud }) => hud.prompt === Prompt.Revive);
    await checkLayout(bea.page, "royale: beside a teammate who is down", hud(".mates", ".alarm", ".prompt"));
    await bea.page.keyboard.press("KeyF");
    await expect(ada.page.getByRole("progressbar", { name: "Being revived" })).toBeVisible();
    await expect(ada.page.getByText("Crawl to a teammate!")).toBeHidden();
    await checkLayout(ada.page, "royale: being revived", hud(".mates", ".alarm", ".task"));
    await checkLayout(bea.page, "royale: reviving", hud(".mates", ".alarm", ".task"));
  });

  await test.step("kills, chat and voice", async () => {
    await bea.page.keyboard.down("Backquote");
    await ada.page.locator(".speakers li").waitFor();
    for (const guest of guests)
      guest.request("Say", new SayT("They are behind the barn, two of them!", false));
    await ada.page.locator(".chat-line").nth(5).waitFor();
    await checkLayout(ada.page, "royale: chat and voice", hud(".mates", ".task"));
    await bea.page.keyboard.up("Backquote");

    await sprayUntil(bea, () => bea.page.locator(".kill-banner").isVisible());
    await checkLayout(bea.page, "royale: a kill", hud(".mates", ".feed li"));
  });

  await bea.page.keyboard.press("Digit2");
  await sprayUntil(bea, async () => (await bea.look()).hud.result !== null);
  await heading(bea.page, "Last team standing!").waitFor();
  await checkLayout(bea.page, "royale: won", { within: ".result" });
});

/** The others stand still, since a bot could take the frag first. */
async function startWithFrag(page: Page, url: string, mode: RegExp) {
  const link = await openArena(page, url, "Ada");
  await page.getByRole("radio", { name: mode }).click();
  await fillSetting(page, "Players", "4");
  const second = await joinAs(link, "Bo");
  for (const name of ["Cy", "Di"]) await joinAs(link, name);
  await button(page, "Start").click();
  const pilot = new Pilot(page);
  // Only once, since a second press could get into a car.
  await pilot.until(({ hud }) => hud.prompt === Prompt.PickUp);
  await page.keyboard.press("KeyF");
  await pilot.until((frame) => carries(pilot, frame, "frag"));
  return { pilot, second };
}

test("the layout of driving and of watching a teammate in Survival2D", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  const { pilot, second } = await startWithFrag(page, (await startHost({ rules: calmRules })).url, /^Duo/);
  await page.locator(".lesson").waitFor({ state: "detached" });
  await pilot.goToCar();
  await checkLayout(page, "royale: beside a car", hud(".mates", ".prompt"));
  await page.keyboard.press("KeyF");
  await pilot.until((frame) => self(frame).riding);
  await checkLayout(page, "royale: driving", hud(".mates", ".prompt"));
  await page.keyboard.press("KeyF");
  await pilot.until((frame) => !self(frame).riding);

  await dropFragAtFeet(pilot);
  second.request("Leave", new LeaveT());
  await button(page, "Play again").waitFor();
  await checkLayout(page, "royale: watching a teammate", hud(".mates", ".watching"));
});

test("the layout of a lost match of Survival2D", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  const { pilot } = await startWithFrag(page, (await startHost({ rules: calmRules })).url, /^Solo/);
  await dropFragAtFeet(pilot);
  await heading(page, "You are out").waitFor();
  await checkLayout(page, "royale: lost", { within: ".result" });
  await button(page, "Watch the rest").click();
  await checkLayout(page, "royale: watching the rest", hud(".watching"));
});

test("the layout of the flight in Survival2D", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  const link = await openArena(page, (await startHost({ rules: peacefulIsland(600) })).url, "Ada");
  await page.getByRole("radio", { name: /^Duo/ }).click();
  await checkLayout(page, "royale: the lobby");
  const follower = await newVisitor();
  await joinRoom(follower, link, longName);
  await button(page, "Start").click();
  await follower.getByText("Following Ada").waitFor();
  await checkLayout(follower, "royale: the flight", { within: ".flight", inView: { map: ".flight canvas" } });
});

test("the layout of a goal in Survival2D, with the most that can be carried", async ({
  startHost,
  newVisitor,
}) => {
  const rules = `${openGround(
    "frag",
    `[goals]
shield_time = 0
kit = ["heavy_helmet", "heavy_vest", "rucksack", "medic", "sprinter", "soda", "adrenaline", "frag", "impact", "firebomb"]
hill = { time = 45, respawn_time = 600 }`,
  )}cars_per_player = 0`;
  const page = await newVisitor();
  const link = await openArena(page, (await startHost({ rules })).url, "Ada");
  await page.getByRole("radio", { name: "Hill" }).click();
  await page.getByRole("radio", { name: /^Duo/ }).click();
  await fillSetting(page, "Players", "8");
  for (let i = 0; i < 7; ++i) await joinAs(link, `${longName.slice(0, -1)}${i}`);
  await button(page, "Start").click();
  await page.locator(".lesson").waitFor();
  await page.locator(".lesson").waitFor({ state: "detached" });
  await checkLayout(page, "royale: the hill", hud(".mates", ".standings-now"));
  await dropFragAtFeet(new Pilot(page));
  await checkLayout(page, "royale: about to respawn", hud(".respawn"));
  await page.locator(".result").waitFor({ timeout: 60_000 });
  await checkLayout(page, "royale: the end of a goal", { within: ".result" });
});

test("the layout of a replay of Survival2D", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.goto(`${(await startHost()).url}#/replays`);
  await page.getByLabel("Open a file").setInputFiles("games/royale/tests/fixtures/codec-2.replay");
  await page.locator(".camera-bar").waitFor();
  const inView = { "the clock": ".storm-clock", "the map": ".map-canvas" };
  await checkLayout(page, "royale: a replay", { inView });
  await button(page, "Zoom out").click();
  const position = page.getByRole("slider", { name: "Position" });
  await position.fill(await position.getAttribute("max"));
  await page.locator(".replay-ending").waitFor();
  await checkLayout(page, "royale: the end of a replay", { inView: { "the winner": ".replay-ending" } });
});
