import { once } from "node:events";
import { connect } from "node:net";
import { LeaveT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import type { Host } from "./harness/host";
import { expect, test } from "./harness/test";

const match = { game: "royale", options: { players: 10 }, start: true };

/** Sends the start of a request, and nothing more. */
async function begin(host: Host, text: string) {
  const socket = connect(host.port, "127.0.0.1");
  const heard = { text: "", closed: false, socket };
  socket.on("data", (chunk) => {
    heard.text += chunk;
  });
  socket.on("error", () => socket.destroy());
  socket.on("close", () => {
    heard.closed = true;
  });
  await once(socket, "connect");
  socket.write(text);
  return heard;
}

async function expectViews(guest: Guest): Promise<void> {
  const soFar = guest.gameMessages;
  await expect.poll(() => guest.gameMessages).toBeGreaterThan(soFar + 3);
}

test("pages come with a strict content security policy", async ({ startHost }) => {
  const policy = (await fetch((await startHost()).url)).headers.get("Content-Security-Policy");
  expect(policy).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/'unsafe-|\*/);
});

test("a body that is too large is refused before it is sent", async ({ startHost }) => {
  const host = await startHost({ flags: ["--max-upload-mb", "2"] });
  const heading =
    "POST /api/documents?kind=replay HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3000000\r\n\r\n";
  const heard = await begin(host, heading);
  await expect.poll(() => heard.text).toMatch(/^HTTP\/1.1 413.*an upload has at most 2 MB/s);
  heard.socket.destroy();
});

test("past the limit on connections, a visitor is told so, until there is room", async ({ startHost }) => {
  const host = await startHost({ flags: ["--max-connections", "2"] });
  const holders = [await begin(host, "GET"), await begin(host, "GET")];
  const stranger = new Caller(host.url);
  expect(await stranger.refusal("GET", "games")).toBe("crowded");
  holders[0].socket.destroy();
  await expect.poll(() => stranger.refusal("GET", "games")).toBeUndefined();
});

test("a forwarded address counts only from a proxy that the owner names", async ({ startHost }) => {
  for (const [proxy, expected] of [
    ["192.0.2.1", [201, 429, 429]],
    ["127.0.0.1", [201, 201, 429]],
  ] as const) {
    const host = await startHost({ flags: ["--max-profiles-per-hour", "1", "--trusted-proxy", proxy] });
    const statuses = [];
    for (const from of ["198.51.100.1", "198.51.100.2", "198.51.100.3, 198.51.100.2"]) {
      const request = { method: "POST", body: "{}", headers: { "X-Forwarded-For": from } };
      statuses.push((await fetch(`${host.url}api/profiles`, request)).status);
    }
    expect(statuses).toEqual(expected);
    await host.stop();
  }
});

test("a class of forty behind one address all get in", async ({ startHost }) => {
  const teacher = await Guest.makeRoom((await startHost()).url, { game: "royale" });
  await Promise.all(Array.from({ length: 40 }, () => Guest.join(teacher.link)));
  await expect.poll(() => teacher.state.members.length).toBe(41);
});

test("one who trickles a request and one who stops reading are dropped, and play goes on @full", async ({
  startHost,
}) => {
  const host = await startHost();
  const player = await Guest.makeRoom(host.url, match);
  (await Guest.join(player.link)).socket.pause();
  const trickler = await begin(host, "GET / HTTP/1.1\r\nX: ");
  const drip = setInterval(() => trickler.socket.writable && trickler.socket.write("x"), 500).unref();
  await expect.poll(() => player.state.members.map(({ connected }) => connected)).toEqual([true, false]);
  await expect.poll(() => trickler.closed).toBe(true);
  clearInterval(drip);
  await expectViews(player);
});

test("SIGTERM stops new rooms and closes lobbies, and a match goes on until it is left", async ({
  startHost,
}) => {
  const host = await startHost({ flags: ["--grace-seconds", "600"] });
  const player = await Guest.makeRoom(host.url, match);
  const waiter = await Guest.makeRoom(host.url, { game: "royale" });
  const latecomer = await Caller.arrive(host.url);
  const stopped = host.stop("SIGTERM");
  await expect.poll(() => player.state.stopsInSeconds).toBeGreaterThan(500);
  await expect.poll(() => waiter.dismissal).toBe("stopping");
  expect(await latecomer.refusal("POST", "rooms", match)).toBe("stopping");
  await expectViews(player);
  player.request("Leave", new LeaveT());
  expect(await stopped).toBe(0);
});

test("a match that outlasts the grace period is ended, and its replay kept", async ({ startHost }) => {
  const host = await startHost({ flags: ["--grace-seconds", "1"] });
  const maker = await Caller.arrive(host.url);
  const player = await Guest.makeRoom(host.url, match, maker);
  await expectViews(player);
  expect(await host.stop("SIGTERM")).toBe(0);
  await expect.poll(() => player.dismissal).toBe("stopping");
  const again = new Caller((await startHost()).url, maker.token);
  expect((await again.ask("GET", "profile")).tallies.royale.matches).toBe(1);
  expect((await again.ask("GET", "documents?kind=replay")).documents).toHaveLength(1);
});
