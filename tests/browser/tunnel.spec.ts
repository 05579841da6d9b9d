// Invite's Anywhere, through stand-ins for the tunnel programs. See harness/tunnel.ts.

import type { Page } from "@playwright/test";
import { Caller } from "./harness/api";
import type { Host } from "./harness/host";
import { introduce, shortDuels } from "./harness/party";
import { arrive, button, heading, makeRoom, say } from "./harness/shell";
import { test as base, expect } from "./harness/test";
import { TunnelEdge } from "./harness/tunnel";

const test = base.extend<{ edge: TunnelEdge }>({
  edge: async ({ browserName: _ }, use, testInfo) => {
    const edge = await TunnelEdge.start(testInfo.outputPath("edge"));
    await use(edge);
    await edge.stop();
  },
});

/** With a shared address already, Invite does not open the host to this machine's network. */
const flags = ["--public-url", "http://parlor.test/"];
const linkOn = (page: Page) => page.getByRole("textbox", { name: "Link" }).first();

async function waitFor(host: Host, state: string) {
  const status = async () => (await Caller.owner(host.ownerLink).ask("GET", "invite")).anywhere;
  await expect.poll(async () => (await status()).state).toBe(state);
  return status();
}

test("a tunnel's whole life: installed, checked, played through, restarted and taken back", async ({
  edge,
  newVisitor,
  startHost,
}) => {
  const host = await startHost({ env: edge.env, flags, rules: shortDuels });
  const owner = await newVisitor({ viewport: { width: 900, height: 700 } });
  await arrive(owner, host.ownerLink, "Ada");
  const room = new URL(await makeRoom(owner, "Calabash Kids vs Monsters")).hash;
  await button(owner, "Invite").click();
  await owner.getByRole("radio", { name: "Anywhere" }).check();
  await expect(owner.getByRole("link", { name: "Get cloudflared" })).toBeVisible();
  edge.install("cloudflared");
  await button(owner, /^Through Cloudflare/).waitFor();
  expect(edge.started).toBe(0);

  edge.serves = false;
  await button(owner, /^Through Cloudflare/).click();
  await expect(owner.getByText("Checking the link…")).toBeVisible();
  await expect(linkOn(owner)).toBeHidden();
  edge.serves = true;
  const first = "https://some-words-1.trycloudflare.com/";
  await expect(linkOn(owner)).toHaveValue(first + room);
  await expect(owner.getByText("who has a room’s link can now join, through Cloudflare")).toBeVisible();
  await button(owner, "Close").click();

  const friend = await newVisitor({ viewport: { width: 900, height: 700 } }, await edge.openBrowser());
  await friend.goto(first);
  await expect(heading(friend, "By invitation only")).toBeVisible();
  await friend.goto(first + room);
  await introduce(friend, "Bea");
  await say(friend, "From another town");
  await expect(owner.getByText("From another town")).toBeVisible();
  expect(await friend.evaluate(() => isSecureContext)).toBe(true);
  await button(owner, "Start").click();
  for (const page of [owner, friend])
    await page.locator(".calabash").getByRole("button", { name: "Ready" }).click();
  await button(owner, "Lobby").click();

  process.kill([...edge.programs][0].pid, "SIGKILL");
  const notice = owner.getByRole("region", { name: "The link has changed" });
  const second = `https://some-words-2.trycloudflare.com/${room}`;
  await expect(notice.getByRole("textbox")).toHaveValue(second);
  await button(notice, "Close").click();
  await friend.goto(second);
  await button(friend, "Bea").click();
  await button(owner, /^Yes, this is Bea/).click();
  await expect(button(friend, "Change your name: Bea")).toBeVisible();
  const { rooms, profiles } = await Caller.owner(host.ownerLink).ask("GET", "owner/status");
  expect(profiles).toBe(2);
  expect(rooms[0].members.map(({ name, address }) => [name, address])).toEqual([
    ["Ada", "127.0.0.1"],
    ["Bea", "198.51.100.1"],
  ]);

  await button(owner, "Invite").click();
  await button(owner, "Take the link back").click();
  await button(owner, "Take the link back").last().click();
  await expect.poll(() => edge.programs.size).toBe(0);
  await expect(button(owner, /^Through Cloudflare/)).toBeVisible();
  await friend.close();
});

test("a visitor is known by the address that the tunnel adds, and needs a link to store anything", async ({
  edge,
  startHost,
}) => {
  const host = await startHost({
    env: edge.env,
    flags: ["--tunnel-command", `"${edge.install("command")}" --to {port}`],
  });
  const owner = Caller.owner(host.ownerLink);
  await owner.ask("POST", "invite", { way: "command" });
  const { url } = await waitFor(host, "working");
  expect(url).toBe("https://some-words-1.tunnel.test/");
  expect((await edge.post(`${url}api/profiles`, 2, {})).error).toBe("not_invited");
  expect((await edge.post(`${url}api/documents?kind=replay`, 2, Buffer.alloc(2_000_000))).error).toBe(
    "unknown_profile",
  );

  await owner.ask("PATCH", "invite", { open_to_all: true });
  await owner.ask("POST", "owner/sanctions", { kind: "ban", address: "198.51.100.2", seconds: 60 });
  const forged = (address: string) => ({ "X-Forwarded-For": address });
  expect((await edge.post(`${url}api/profiles`, 2, {}, forged("198.51.100.3"))).error).toBe("banned");
  expect(await edge.post(`${url}api/profiles`, 3, {}, forged("198.51.100.2"))).toHaveProperty("token");

  await host.kill();
  await expect.poll(() => edge.programs.size).toBe(0);
});

test("Funnel waits for its approval and stops at Quit, and a tunnel that fails says why", async ({
  edge,
  startHost,
}) => {
  const host = await startHost({ env: edge.env });
  const owner = Caller.owner(host.ownerLink);
  expect(await owner.refusal("POST", "invite", { way: "cloudflared" })).toBe("no_network");
  edge.install("cloudflared");
  edge.next = "refuse";
  await owner.ask("POST", "invite", { way: "cloudflared" });
  expect((await waitFor(host, "failed")).output.at(-1)).toContain("no such host");

  edge.install("tailscale");
  edge.next = "approve";
  await owner.ask("POST", "invite", { way: "tailscale" });
  expect((await waitFor(host, "needs_approval")).url).toBe("https://login.tailscale.com/f/funnel?node=n1");
  edge.giveName([...edge.programs][0]);
  expect((await waitFor(host, "working")).url).toBe("https://attic.tail1.ts.net/");

  await owner.ask("POST", "owner/quit");
  expect(await host.exitStatus()).toBe(0);
  await expect.poll(() => edge.programs.size).toBe(0);
});

test("a link whose certificate no browser would take is never called working @full", async ({
  edge,
  startHost,
}) => {
  const { CURL_CA_BUNDLE: _, ...env } = edge.env;
  const host = await startHost({ env });
  edge.install("cloudflared");
  await Caller.owner(host.ownerLink).ask("POST", "invite", { way: "cloudflared" });
  await waitFor(host, "checking");
  await new Promise((waited) => setTimeout(waited, 30_000));
  expect((await waitFor(host, "unchecked")).output[0]).toContain("certificate");
});
