// What is stored outlives a kill, a full disk and a move to another folder.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Verb } from "#generated/dungeon_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { type Host, runParlor } from "./harness/host";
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
  const wait = setInterval(() => hero.send(Buffer.from([Verb.Wait, 0, 0, 0, 0, 0, hero.state.round])), 50);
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
  const disk = test.info().outputPath("disk");
  mkdirSync(disk);
  const isolate = ["--map-root-user", "--mount"];
  const mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk];
  test.skip(spawnSync("unshare", [...isolate, ...mount]).status !== 0, "a small disk cannot be mounted here");
  // The mount lasts as long as this `cat`, and is seen from outside through its root.
  const keeper = spawn("unshare", [...isolate, "sh", "-c", "echo; exec cat"]);
  await once(keeper.stdout, "data");
  const prefix = ["nsenter", `--target=${keeper.pid}`, "--user", "--mount", "--preserve-credentials"];
  const within = (...command: string[]) => spawnSync(prefix[0], [...prefix.slice(1), ...command]);
  const fill = () => within("cp", "/dev/zero", `${disk}/filler`);
  within(...mount);

  const host = await startHost({ data: `${disk}/data`, prefix });
  const caller = await settleIn(host);
  fill();
  expect(await caller.refusal("POST", "documents/new", world)).toBe("storage");
  within("rm", `${disk}/filler`);
  await caller.ask("POST", "documents/new", world);
  fill();
  expect(await caller.refusal("POST", "documents/new", world)).toBe("storage");
  await host.kill();

  within("cp", "-a", `${disk}/data`, test.info().outputPath("data"));
  keeper.kill();
  const again = await startHost();
  await expectAllToOpen(again, caller.token);
  const kinds = await kindsKeptBy(new Caller(again.url, caller.token));
  expect(kinds.filter((kind) => kind === "world")).toHaveLength(2);
});

test("people who come and go in every game leave no descriptor behind @full", () => {
  const printed = execFileSync("build/release/parlor-bench", ["soak", "--rounds", "20"], {
    encoding: "utf8",
  });
  const { samples } = JSON.parse(printed);
  expect(samples.at(-1).descriptors).toBeLessThanOrEqual(samples[1].descriptors);
});
