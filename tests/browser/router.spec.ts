// Invite's Anywhere, through a router that runs miniupnpd. See harness/router.ts.

import type { Host } from "./harness/host";
import { introduce } from "./harness/party";
import { curl, Router, type RouterSettings } from "./harness/router";
import { button, heading, makeRoom } from "./harness/shell";
import { test as base, expect } from "./harness/test";

const test = base.extend<{ startRouter(settings: RouterSettings): Promise<Router> }>({
  startRouter: async ({ browserName: _ }, use, testInfo) => {
    const routers: Router[] = [];
    await use(async (settings) => {
      routers.push(await Router.start(testInfo.outputPath(), settings));
      return routers[0];
    });
    for (const router of routers) await router.stop();
  },
});

/** miniupnpd takes the ranges that are meant for documentation to be private. */
const outside = "11.0.0.1";
const link = `http://${outside}:7420/`;
const shortLease = ["--router-lease-seconds", "4"];

function invite(router: Router, host: Host, way?: string) {
  const key = `Parlor-Owner-Key: ${host.ownerLink.split("=")[1]}`;
  const body = way ? ["--data", JSON.stringify({ way })] : [];
  return JSON.parse(curl(router.home, "--header", key, ...body, `${host.url}api/invite`)).anywhere;
}

async function askRouter(router: Router, host: Host, state: string) {
  invite(router, host, "router");
  await expect.poll(() => invite(router, host).state).toBe(state);
  return invite(router, host);
}

test("a friend comes from the far side, the lease is renewed, and the owner takes it back @full", async ({
  startRouter,
  startHost,
  newVisitor,
}, testInfo) => {
  const router = await startRouter({ outside });
  const host = await startHost({ prefix: router.home.prefix, flags: shortLease });
  const owner = await newVisitor({}, await router.home.openBrowser(testInfo.outputPath("owner.sh")));
  await owner.goto(host.ownerLink);
  const room = new URL(await makeRoom(owner)).hash;
  await button(owner, "Invite").click();
  await owner.getByRole("radio", { name: "Anywhere" }).check();
  expect(router.mappings()).toEqual([]);
  await button(owner, /^Ask the router/).click();
  await expect(owner.getByText("cannot be checked from inside")).toBeVisible();
  await expect(owner.getByRole("textbox", { name: "Link" })).toHaveValue(link + room);

  const friend = await newVisitor({}, await router.far.openBrowser(testInfo.outputPath("friend.sh")));
  await friend.goto(link + room);
  await introduce(friend, "Bea");
  await expect(heading(friend, "Lobby")).toBeVisible();
  await expect(owner.getByText("Checked: the link works.")).toBeVisible();
  await friend.waitForTimeout(10_000);
  expect(JSON.parse(curl(router.far, "--data", "{}", `${link}api/profiles`)).error).toBe("not_invited");

  await button(owner, "Take the link back").click();
  await button(owner, "Take the link back").last().click();
  await expect(heading(friend, "The link has been taken back")).toBeVisible();
  await expect.poll(() => router.mappings()).toEqual([]);
});

test("a mapping is checked where the router allows, is removed at a stop, and lapses after a kill @full", async ({
  startRouter,
  startHost,
}) => {
  const router = await startRouter({ outside, hairpin: true });
  const settings = { prefix: router.home.prefix, port: 7420 };
  const stopped = await startHost(settings);
  expect((await askRouter(router, stopped, "working")).url).toBe(link);
  expect(router.mappings()).toEqual([7420]);
  await stopped.stop();
  expect(router.mappings()).toEqual([]);

  const killed = await startHost({ ...settings, flags: shortLease });
  await askRouter(router, killed, "working");
  await killed.kill();
  await expect.poll(() => router.mappings()).toEqual([]);
});

for (const [name, settings, problem] of [
  ["is behind another", { outside: "192.168.1.1" }, /^router_(private|offline)$/],
  ["refuses", { outside, upnp: "deny" }, /^router_refused$/],
  ["has no UPnP", { outside, upnp: "off" }, /^no_router$/],
] as const) {
  test(`a router that ${name} is reported @full`, async ({ startRouter, startHost }) => {
    const router = await startRouter(settings);
    const status = await askRouter(router, await startHost({ prefix: router.home.prefix }), "failed");
    expect(status.problem.code).toMatch(problem);
    expect(router.mappings()).toEqual([]);
  });
}
