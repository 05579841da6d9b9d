// Several nodes as one host, as players and the owner see them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { SetListedT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { withoutGpu } from "./harness/chromium";
import { awaitAllNodes, test } from "./harness/cluster/cluster";
import { nodeAddresses } from "./harness/cluster/network";
import { freePort } from "./harness/free-port";
import { Guest } from "./harness/guest";
import { binary } from "./harness/host";
import {
  chooseGame,
  introduce,
  lobbyOf,
  shortDuels,
  standingsOn,
  startParty,
  titles,
  typeCode,
} from "./harness/party";
import { button, heading } from "./harness/shell";
import { expect } from "./harness/test";

test.use({ launchOptions: withoutGpu });

const laptop = { viewport: { width: 1280, height: 720 } };
const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const codeOf = ({ link }: Guest): string => link.split("/").at(-1);

async function photograph(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}-${page.viewportSize().width}.png`) });
}

/** The address of each room's node. */
async function placesOfRooms(ownerLink: string): Promise<string[]> {
  const { rooms, nodes } = await Caller.owner(ownerLink).ask("GET", "owner/status");
  return rooms.map(({ node }) => nodes.find(({ id }) => id === node).address);
}

test("a party outlives its node and its database, and is told what was lost", async ({
  startCluster,
  newVisitor,
}) => {
  const cluster = await startCluster({ rules: [shortDuels] });
  const pages = [await newVisitor(laptop), await newVisitor(phone)];
  const [ann, bob] = pages;
  const both = (does: (page: Page) => Promise<unknown>) => Promise.all(pages.map(does));
  const { link, code } = await startParty(ann, cluster.url, "Ann");
  await typeCode(bob, cluster.url, code);
  await introduce(bob, "Bob");
  await chooseGame(ann, titles.calabash);
  await ann.getByRole("radio", { name: "Duel" }).click();
  await button(ann, "Start").click();
  await both((page) => button(page.locator(".match"), "Ready").click());
  await both((page) => heading(page, /^(YOU WIN|YOU LOSE|DRAW)$/i).waitFor());
  await button(ann, `Go to ${titles.royale}`).click();
  await expect.poll(async () => Object.keys(await standingsOn(ann)).sort()).toEqual(["Ann", "Bob"]);
  const standings = await standingsOn(ann);

  await button(ann, "Start").click();
  await both((page) => page.locator(".match canvas").first().waitFor());
  const [address] = await placesOfRooms(cluster.ownerLink);
  await cluster.nodes[nodeAddresses.indexOf(address.split(":")[0])].kill();
  await both(async (page) => {
    await expect(page.getByText("The match was lost")).toBeVisible();
    await expect(lobbyOf(page, titles.royale)).toBeVisible();
    await expect.poll(() => standingsOn(page)).toEqual(standings);
    expect(page.url()).toBe(link);
    await expect(page.locator(".join-code b")).toHaveText(code);
  });
  await both((page) => photograph(page, "match-lost"));

  await button(ann, "Start").click();
  await both((page) => page.locator(".match canvas").first().waitFor());
  await expect(ann.getByText("The match was lost")).toBeHidden();
  await cluster.database.stop("fast");
  await both((page) => page.getByText(/database/).waitFor());
  await both((page) => photograph(page, "database-away"));
  await cluster.database.start();
  await both((page) => expect(page.getByText(/database/)).toBeHidden());
});

test("listed rooms, short codes, quick play and the owner's page cover all nodes", async ({
  startCluster,
  newVisitor,
}) => {
  const { url, ownerLink } = await startCluster({ flags: ["--public", "--quick-wait-seconds", "50"] });
  const leaders: Guest[] = [];
  await expect(async () => {
    leaders.push(await Guest.makeRoom(url, { game: "calabash", party: true }));
    leaders.at(-1).request("SetListed", new SetListedT(true));
    expect(new Set(await placesOfRooms(ownerLink)).size).toBe(3);
  }).toPass({ timeout: 40_000 });

  // nginx asks the nodes in turn, so three requests in a row reach them all.
  const visitor = await Caller.arrive(url);
  const thrice = async (does: () => Promise<unknown>): Promise<void> => {
    for (const _ of nodeAddresses) await does();
  };
  const listed = async () => (await visitor.ask("GET", "rooms")).rooms.map(({ code }) => code).sort();
  await expect(() => thrice(async () => expect(await listed()).toEqual(leaders.map(codeOf).sort()))).toPass({
    timeout: 40_000,
  });
  for (const leader of leaders) {
    const join = () => visitor.ask("POST", "join", { code: leader.state.party.joinCode });
    await thrice(async () => expect((await join()).code).toBe(codeOf(leader)));
  }

  const strangers = await Promise.all(
    [0, 1, 2].map(() => Guest.makeRoom(url, { game: "royale", quick: true })),
  );
  const page = await newVisitor(laptop);
  await page.goto(url);
  await button(page, "Quick play: Survival2D").click();
  await expect(page.getByText(`Finding players: ${strangers.length + 1} of 100`)).toBeVisible();

  for (const device of [laptop, phone]) {
    const owner = await newVisitor(device);
    await owner.goto(ownerLink);
    await owner.getByRole("link", { name: "Your host" }).click();
    await expect(owner.getByRole("listitem", { name: /, room \d+/ })).toHaveCount(leaders.length + 1);
    for (const address of nodeAddresses) await expect(owner.getByText(address).first()).toBeVisible();
    await photograph(owner, "owner");
  }
  for (const path of ["metrics", `locate/${codeOf(leaders[0])}`, "api/node/status"])
    expect(await (await fetch(url + path)).text(), `${path} is private`).toContain("nginx");
});

test("scripts/cluster.sh serves three nodes, and Ctrl+C leaves nothing behind", async () => {
  const env = { ...process.env, PARLOR: binary, PARLOR_PORT: `${await freePort()}` };
  const script = spawn("scripts/cluster.sh", { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(script, "exit");
  let printed = "";
  script.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  try {
    await expect.poll(() => printed, { timeout: 150_000 }).toContain("Ctrl+C");
    const [, url] = /for players is (\S+)/.exec(printed);
    const [, ownerLink] = /owner's link is (\S+)/.exec(printed);
    await awaitAllNodes(ownerLink);
    expect((await Guest.makeRoom(url, { game: "royale" })).state.members).toHaveLength(1);
  } finally {
    script.kill("SIGINT");
    await exited;
  }
  expect(script.exitCode).toBe(0);
  for (const [, pid, log] of printed.matchAll(/process (\d+),.* log is (.+)/g))
    expect([existsSync(`/proc/${pid}`), existsSync(dirname(log))]).toEqual([false, false]);
  await expect(fetch(`http://127.0.0.1:${env.PARLOR_PORT}/`)).rejects.toThrow();
});
