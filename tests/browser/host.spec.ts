import { request } from "node:http";
import { PongT } from "#generated/shell_generated";
import { Guest, upgradeHeaders } from "./harness/guest";
import { expect, test } from "./harness/test";

const match = { game: "royale", options: { players: 10 }, start: true };

/** Unlike `fetch`, this sends whatever Host and Origin it is given. */
function statusOf(url: string, headers: Record<string, string>): Promise<number | undefined> {
  return new Promise((answered, failed) => {
    request(url, { headers, agent: false }, (response) => answered(response.resume().statusCode))
      .on("upgrade", (response, socket) => {
        socket.destroy();
        answered(response.statusCode);
      })
      .on("error", failed)
      .end();
  });
}

test("/healthz says ok", async ({ startHost }) => {
  const response = await fetch(`${(await startHost()).url}healthz`);
  expect([response.status, await response.text()]).toEqual([200, "ok\n"]);
});

test("Ctrl+C tells the players, and exits with 0", async ({ startHost }) => {
  const host = await startHost();
  const player = await Guest.makeRoom(host.url, match);
  expect(await host.stop()).toBe(0);
  await expect.poll(() => player.dismissal).toBe("stopping");
});

test("foreign Host and Origin headers are refused", async ({ startHost }) => {
  const { url } = await startHost();
  for (const [path, headers, welcome] of [
    ["", {}, 200],
    ["api/games", {}, 200],
    ["ws/room", upgradeHeaders, 101],
  ] as const) {
    expect(await statusOf(url + path, { ...headers, Origin: new URL(url).origin })).toBe(welcome);
    expect(await statusOf(url + path, { ...headers, Origin: "http://elsewhere.invalid" })).toBe(403);
    expect(await statusOf(url + path, { ...headers, Host: "elsewhere.invalid" })).toBe(403);
  }
});

const abuses: [string, string, (guest: Guest) => void][] = [
  ["a message that is not one", "malformed", (guest) => guest.send(Buffer.from([9, 9, 9, 9, 9, 0]))],
  ["an empty message", "malformed", (guest) => guest.send(Buffer.alloc(0))],
  ["a text message", "malformed", (guest) => guest.send(Buffer.from("hello"), "text")],
  ["an empty command", "malformed", (guest) => guest.send(Buffer.from([guest.state.channel]))],
  ["a message of 2,049 bytes", "oversized", (guest) => guest.send(Buffer.alloc(2049))],
  [
    "a flood",
    "flooding",
    (guest) => {
      for (let i = 0; i < 1000; ++i) guest.request("Pong", new PongT(i));
    },
  ],
];

for (const [abuse, reason, commit] of abuses) {
  test(`${abuse} closes only its sender, as "${reason}"`, async ({ startHost }) => {
    const player = await Guest.makeRoom((await startHost()).url, match);
    const sender = await Guest.join(player.link);
    await expect.poll(() => sender.gameMessages).toBeGreaterThan(0);
    commit(sender);
    await expect.poll(() => sender.dismissal).toBe(reason);

    await expect.poll(() => player.state.members.map(({ connected }) => connected)).toEqual([true, false]);
    const soFar = player.gameMessages;
    await expect.poll(() => player.gameMessages).toBeGreaterThan(soFar + 3);
    expect(player.dismissal).toBeUndefined();
  });
}
