// What is stored outlives a kill, a full disk and a move to another folder.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { Verb } from "#generated/dungeon_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { type Host, runParlor } from "./harness/host";
import { SmallDisk } from "./harness/small-disk";
import { expect, test } from "./harness/test";

const world = { game: "voxel", kind: "world", land: "flat" };

const kindsKeptBy = async (caller: Caller): Promise<string[]> =>
  (await caller.ask("GET", "documents")).documents.map(({ kind }) => kind);

/** Somebody with a name, a world that is open, and a run that is being saved many times a second. */
async function settleIn(host: Host): Promise<Caller> {
  const caller = await Caller.arrive(host.url);
  await caller.ask("PATCH", "profile", { name: "Ann" });
  await caller.ask("POST", "documents/new", world);
  await Guest.makeRoom(host.url, { game: "voxel" }, caller);
  const hero = await Guest.makeRoom(host.url, { game: "dungeon", options: { seed: 1 }, start: true }, caller);
  const wait = setInterval(() => hero.send(Buffer.from([Verb.Wait, 0, 0, 0, 0, 0, hero.state.channel])), 50);
  hero.socket.on("close", () => clearInterval(wait));
  await expect.poll(() => kindsKeptBy(caller)).toContain("run");
  return caller;
}

async function expectAllToOpen(host: Host, token: string): Promise<void> {
  const caller = new Caller(host.url, token);
  expect((await caller.ask("GET", "profile")).name).toBe("Ann");
  expect(await kindsKeptBy(caller)).toEqual(expect.arrayContaining(["run", "world"]));
  for (const { id, kind } of (await caller.ask("GET", "documents")).documents) {
    const response = await caller.call("GET", `documents/${id}/content`);
    const content = Buffer.from(await response.arrayBuffer());
    expect([kind, response.status, content.length > 0]).toEqual([kind, 200, true]);
    if (kind !== "world") continue;
    writeFileSync(test.info().outputPath("copy.world"), content);
    expect(runParlor("validate", test.info().outputPath("copy.world")).status).toBe(0);
  }
}

test("a second host cannot use a data folder until the first has gone, however it goes", async ({
  startHost,
}) => {
  const first = await startHost();
  const { token } = await settleIn(first);
  await expect(startHost()).rejects.toThrow(/another Parlor is running with it/);
  await first.kill();
  await expectAllToOpen(await startHost(), token);
});

test("a backup of a running host is a data folder, and holds no token", async ({ startHost }) => {
  const host = await startHost();
  const { token } = await settleIn(host);
  const copy = test.info().outputPath("a copy");
  expect(runParlor("backup", "--data", host.settings.data, copy).status).toBe(0);
  expect(runParlor("backup", "--data", host.settings.data, copy).stderr).toContain("already exists");
  expect(readFileSync(`${copy}/parlor.sqlite`, "latin1")).not.toContain(token);
  await expectAllToOpen(await startHost({ data: copy }), token);
});

test("a full disk refuses what is new, loses nothing, and is recovered from", async ({ startHost }) => {
  const disk = await SmallDisk.mount(16);
  const host = await startHost(disk.settings);
  const caller = await settleIn(host);
  disk.fill();
  expect(await caller.refusal("POST", "documents/new", world)).toBe("storage");
  disk.empty();
  await caller.ask("POST", "documents/new", world);
  disk.fill();
  expect(await caller.refusal("POST", "documents/new", world)).toBe("storage");
  await host.kill();

  disk.run("cp", "-a", disk.settings.data, test.info().outputPath("data"));
  disk.unmount();
  const again = await startHost();
  await expectAllToOpen(again, caller.token);
  const kinds = await kindsKeptBy(new Caller(again.url, caller.token));
  expect(kinds.filter((kind) => kind === "world")).toHaveLength(2);
});

test("visitors cannot fill the disk; when something else has, deleting works and the host starts again", async ({
  startHost,
}) => {
  const disk = await SmallDisk.mount(8);
  const host = await startHost({ ...disk.settings, flags: ["--max-uploads-per-minute", "1000"] });
  const caller = await Caller.arrive(host.url);
  while ((await caller.call("POST", "documents/new", world)).ok);
  expect(await caller.refusal("POST", "documents/new", world)).toBe("storage");
  await Caller.arrive(host.url);

  const { documents } = await caller.ask("GET", "documents");
  expect(documents.length).toBeGreaterThan(20);
  for (const { id } of documents.slice(1)) {
    disk.fill();
    await caller.ask("DELETE", `documents/${id}`);
  }
  disk.fill();
  expect((await caller.call("GET", `documents/${documents[0].id}/content`)).status).toBe(200);
  expect(await host.stop()).toBe(0);
  disk.fill();
  const again = await startHost(disk.settings);
  expect(await kindsKeptBy(new Caller(again.url, caller.token))).toEqual(["world"]);
  disk.unmount();
});

test("@wine a backup copies all that it can into an empty folder, names the rest, and fails", async ({
  startHost,
}) => {
  const host = await startHost();
  const caller = await Caller.arrive(host.url);
  for (const name of ["One", "Two", "Three"]) await caller.ask("POST", "documents/new", { ...world, name });
  await host.stop();
  const files = `${host.settings.data}/documents`;
  const [missing, cut] = readdirSync(files);
  rmSync(`${files}/${missing}`);
  truncateSync(`${files}/${cut}`, 5000);

  const copy = test.info().outputPath("copy");
  mkdirSync(copy);
  const { status, stderr } = runParlor("backup", "--data", host.settings.data, copy);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`${missing}.*missing`));
  expect(stderr).toMatch(new RegExp(`${cut}.*cut short`));
  expect(readdirSync(`${copy}/documents`)).toHaveLength(2);

  rmSync(`${host.settings.data}/parlor.sqlite`);
  expect(runParlor("backup", "--data", host.settings.data, `${copy} again`).status).toBe(1);
  expect(readdirSync(`${copy} again/documents`)).toHaveLength(2);
  await expect(startHost()).rejects.toThrow(/parlor.sqlite is missing or empty.*backup/s);
  expect(await kindsKeptBy(new Caller((await startHost({ data: copy })).url, caller.token))).toHaveLength(3);
});

test("people who come and go in every game leave no descriptor behind @full", () => {
  const printed = execFileSync("build/release/parlor-bench", ["soak", "--rounds", "20"], {
    encoding: "utf8",
  });
  const { samples } = JSON.parse(printed);
  expect(samples.at(-1).descriptors).toBeLessThanOrEqual(samples[1].descriptors);
});
