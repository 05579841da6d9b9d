// The layout of the shell's screens. Each game's are in its own tests/browser/layout.spec.ts. See harness/layout.ts.

import type { Page } from "@playwright/test";
import { SayT, SetListedT, SetPasswordT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { withoutGpu } from "./harness/chromium";
import { Guest } from "./harness/guest";
import { checkLayout, test } from "./harness/layout";
import { button, fixOptions, followLink, heading } from "./harness/shell";
import { SmallDisk } from "./harness/small-disk";
import { TcpProxy } from "./harness/tcp-proxy";

const fakeMicrophone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];
test.use({ launchOptions: { ...withoutGpu, args: [...withoutGpu.args, ...fakeMicrophone] } });

const longName = "Wolfeschlegelsteinha";

async function callerNamed(url: string, name: string): Promise<Caller> {
  const caller = await Caller.arrive(url);
  await caller.ask("PATCH", "profile", { name });
  return caller;
}

/** Opens a dialog with a button, checks it once `ready` is in it, and closes it. */
async function checkDialog(page: Page, state: string, opener: string | RegExp, ready = "h2"): Promise<void> {
  const dialog = page.locator("dialog").nth(await page.locator("dialog").count());
  await button(page, opener).last().tap();
  await dialog.locator(ready).first().waitFor();
  await checkLayout(page, state);
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
}

test("the layout of the home page, the settings and a profile", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const other = await callerNamed(url, longName);
  (await Guest.makeRoom(url, { game: "royale" }, other)).request("SetListed", new SetListedT(true));
  const page = await newVisitor();
  await page.goto(url);
  await page.locator(".listed-room").waitFor();
  await checkLayout(page, "home");

  await button(page, "Settings").tap();
  for (const game of [
    "Survival2D",
    "Cybrion",
    "Calabash Kids vs Monsters",
    "Undefined Behaviour",
    "Tower Defense",
  ]) {
    await page.getByRole("radio", { name: game }).check();
    await page.locator(".settings-controls .key-list").first().waitFor();
    await checkLayout(page, `settings: ${game}`);
  }
  await button(page, "Close").tap();

  await button(page, /^Change your name/).tap();
  await checkLayout(page, "profile");
  await button(page, "Use this profile in another browser").tap();
  await checkLayout(page, "profile: its link");
  await button(page, "Close").tap();
  await button(page, /^Change your name/).tap();
  await button(page, "Recovery code").tap();
  await page.getByText(/^\w{4}(-\w{4}){3}$/).waitFor();
  await checkLayout(page, "profile: the recovery code");
  await button(page, "Close").tap();
  await checkDialog(page, "profile: played before", "I have played here before");

  await page.goto(`${url}#profile=${other.token}`);
  await button(page, "Use this profile").waitFor();
  await checkLayout(page, "profile: offered by a link");
  await page.goto(`${url}#/nowhere`);
  await heading(page, "no such page").waitFor();
  await checkLayout(page, "no such page");
});

test("the layout of the owner's screens", async ({ startHost, newVisitor }) => {
  const { url, ownerLink } = await startHost();
  const friend = await callerNamed(url, longName);
  await friend.ask("POST", "documents/new", {
    game: "voxel",
    kind: "world",
    name: "The castle by the long lake",
  });
  await Guest.join((await Guest.makeRoom(url, { game: "calabash" }, friend)).link);
  const page = await newVisitor();
  await page.goto(ownerLink);
  await button(page, /^Change your name/).waitFor();
  await checkLayout(page, "owner: home");
  await checkDialog(page, "owner: quitting", /^Quit/);

  await page.getByRole("link", { name: "Your host" }).tap();
  await button(page, new RegExp(`^${longName}`)).waitFor();
  await checkLayout(page, "owner: the host");
  await checkDialog(page, "owner: closing a room", "Close the room");
  await button(page, new RegExp(`^${longName}`)).tap();
  await button(page, /^Give/).waitFor();
  await checkLayout(page, "owner: a profile");
  await checkDialog(page, "owner: giving a document away", /^Give/);
  await checkDialog(page, "owner: deleting a profile", "Delete the profile");
  await button(page, "Close").tap();

  const returner = await newVisitor();
  await returner.goto(url);
  await button(returner, "I have played here before").tap();
  await returner.getByLabel("What were you called?").fill(longName);
  await button(returner, "Ask the owner").tap();
  await page.locator(".claim").waitFor();
  await checkLayout(page, "owner: somebody asks for a profile", { within: ".claim" });
  await checkLayout(returner, "profile: waiting for the owner");

  // As a data folder from an earlier release answers.
  const upgraded = await newVisitor();
  await upgraded.route("**/api/session/open", (route) =>
    route.fulfill({ json: { owner_undecided: true, id: 1 } }),
  );
  await upgraded.goto(ownerLink);
  await button(upgraded, new RegExp(`^${longName}`)).waitFor();
  await checkLayout(upgraded, "owner: which profile is theirs");
});

test("the layout of a lobby", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor();
  await page.goto(`${url}#/royale`);
  await button(page, "Make a room").waitFor();
  await checkLayout(page, "a game's page");
  await button(page, "Make a room").tap();
  await page.getByRole("radio", { name: /^Duo/ }).click();
  const guest = await Guest.join(page.url());
  guest.request("Say", new SayT("Is everybody here? I have to go at nine, so let us start soon.", false));
  await page.getByText("Is everybody here?").waitFor();
  await checkLayout(page, "lobby: with teams");
  await checkDialog(page, "lobby: an invitation for this computer only", /^Invite/, "input");
  let isOwner = false;
  await page.route("**/api/host", async (route) => {
    const host = await (await route.fetch()).json();
    await route.fulfill({ json: { ...host, shared_url: url, owner: isOwner } });
  });
  await checkDialog(page, "lobby: an invitation with its code", /^Invite/, "svg.qr-code");

  isOwner = true;
  const problem = {
    code: "router_private",
    args: { address: "100.64.0.9" },
    message: "the router's address is private",
  };
  const anywhere = {
    way: "cloudflared",
    url: null,
    problem: null,
    output: [],
    available: ["router"],
    open_to_all: false,
  };
  for (const [name, status] of Object.entries({
    "with no tunnel program": { state: "failed", way: "router", problem },
    "with every way": {
      state: "failed",
      problem,
      output: ["no such host ".repeat(9)],
      available: ["cloudflared", "tailscale", "command", "router"],
    },
    "waiting for approval": { state: "needs_approval", url },
    "that works": { state: "working", url: "https://four-plain-words-here.trycloudflare.com/" },
    "to this network": { state: "off" },
  })) {
    const json = {
      system: "windows",
      network: { url, can_close: true },
      anywhere: { ...anywhere, ...status },
    };
    await page.route("**/api/invite", (route) => route.fulfill({ json }));
    await checkDialog(
      page,
      `lobby: the owner's invitation ${name}`,
      /^Invite/,
      "input[type=radio]:checked >> nth=1",
    );
  }

  for (const game of ["calabash", "towers"]) {
    await page.goto(`${url}#/${game}`);
    await button(page, "Make a room").tap();
    await page.locator(".settings .field").nth(1).waitFor();
    await Guest.join(page.url());
    await page.locator("button.person").waitFor();
    await checkLayout(page, `lobby: ${game}`);
  }

  const leader = await Guest.makeRoom(url, { game: "calabash" }, await callerNamed(url, longName));
  leader.request("SetPassword", new SetPasswordT("secret"));
  await followLink(page, leader.link);
  await page.getByLabel("Password").fill("secret");
  await checkLayout(page, "lobby: the password");
  await page.keyboard.press("Enter");
  await heading(page, "Lobby").waitFor();
  await checkLayout(page, "lobby: as a guest");

  await page.goto(`${url}#/room/nosuchroom`);
  await page.locator(".notice h1").waitFor();
  await checkLayout(page, "refused");
});

test("the layout of what the shell lays over a match", async ({ startHost, newVisitor }) => {
  const host = await startHost({ flags: ["--grace-seconds", "600"] });
  const proxy = await TcpProxy.to(host.port);
  const page = await newVisitor();
  await fixOptions(page, { seed: 3 });
  await page.goto(`${proxy.url}#/dungeon`);
  await button(page, "Play").tap();
  await button(page, "Wait").tap();
  await page.getByText("Turn 1").waitFor({ state: "attached" });
  await button(page, "Voice").tap();
  await checkLayout(page, "match: voice");
  await page.getByRole("dialog").getByRole("checkbox").tap();
  await page.locator("dialog .talk").waitFor();
  await checkLayout(page, "match: voice is on");
  await button(page, "Close").tap();
  await button(page, "Chat").tap();
  await checkLayout(page, "match: typing", { within: ".match-chat" });
  await page.keyboard.press("Escape");

  await page.goto(`${proxy.url}#/dungeon`);
  await checkDialog(page, "a save would be replaced", "Start a new run", ".save-summary");
  await button(page, "Play").tap();
  await page.locator(".belt").waitFor();

  proxy.cut();
  await page.locator(".reconnecting").waitFor();
  await checkLayout(page, "match: reconnecting", { within: ".reconnecting" });
  proxy.restore();
  await page.locator(".reconnecting").waitFor({ state: "detached" });

  const stopped = host.stop("SIGTERM");
  await page.locator(".stopping").waitFor();
  await checkLayout(page, "match: the host is stopping", { within: ".stopping" });
  await host.stop();
  await stopped;
  await heading(page, "The host has stopped").waitFor();
  await checkLayout(page, "the host has stopped");
});

test("the layout of a save that fails", async ({ startHost, newVisitor }) => {
  const disk = await SmallDisk.mount(16);
  const page = await newVisitor();
  await fixOptions(page, { seed: 3 });
  await page.goto(`${(await startHost(disk.settings)).url}#/dungeon`);
  await button(page, "Play").tap();
  await page.locator(".belt").waitFor();
  disk.fill();
  for (const _ of [1, 2]) await button(page, "Wait").tap();
  await page.locator(".save-failure").waitFor();
  await checkLayout(page, "match: not saved", { within: ".save-failure" });
  disk.empty();
  await page.locator(".save-failure").waitFor({ state: "detached" });
  disk.unmount();
});

test("the layout of the list of replays", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor();
  await page.goto(`${url}#/replays`);
  await page.locator(".empty").waitFor();
  await checkLayout(page, "replays: none");
  await page.getByLabel("Open a file").setInputFiles("LICENSE");
  await page.locator(".toast:not(:empty)").waitFor();
  await checkLayout(page, "a toast", { within: ".toast" });
  await page.reload();
  for (const game of ["dungeon", "calabash"]) {
    await page.getByLabel("Open a file").setInputFiles(`games/${game}/tests/fixtures/codec-1.replay`);
    await page.locator(".transport").waitFor();
    await page.goto(`${url}#/replays`);
  }
  await page.locator(".document").nth(1).waitFor();
  await checkLayout(page, "replays");
  await checkDialog(page, "replays: deleting one", "Delete");
  await page.goto(`${url}#/replays/nosuchreplay`);
  await page.locator(".notice h1").waitFor();
  await checkLayout(page, "replays: one that is gone");
});

test("on a phone the debug overlay leaves a game's bars alone", async ({ startHost, newVisitor }) => {
  const page = await newVisitor();
  await page.goto(`${(await startHost()).url}#/towers`);
  await button(page, "Play").tap();
  await page.locator(".wave-bar").waitFor();
  await page.keyboard.press("F3");
  await page.locator(".debug-overlay").waitFor();
  await checkLayout(page, "the debug overlay", {
    within: ".debug-overlay",
    inView: { "the wave": ".progress" },
  });
});
