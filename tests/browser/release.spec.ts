// A data folder that the last release wrote. It is a sample outside the repository.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Builder, nearSighted } from "../../games/voxel/tests/browser/builder";
import { Caller } from "./harness/api";
import { runParlor } from "./harness/host";
import { button, heading } from "./harness/shell";
import { expect, test } from "./harness/test";

const sample = "../shared/samples/releases/release-a";
test.skip(!existsSync(`${sample}.tar.gz`), "the samples are not here");

function unpack() {
  execFileSync("tar", ["-xzf", `${sample}.tar.gz`, "-C", test.info().outputPath()]);
  return {
    data: test.info().outputPath("release-a"),
    ...JSON.parse(readFileSync(`${sample}.expected.json`, "utf8")),
  };
}

async function expectAllOfIt(url: string, profiles): Promise<void> {
  for (const { token, id, name, tallies, documents, run_turn, map_run_turn } of profiles) {
    const caller = new Caller(url, token);
    expect(await caller.ask("GET", "profile")).toEqual({
      id,
      name,
      tallies,
      avatar: expect.any(Number),
      introduced: false,
    });
    for (const { id: document, game, kind, name: title, ...counted } of documents) {
      // Lists of scores have become rows, and a game that had ended had left an empty save.
      if (kind.endsWith("scores") || title === "classic") continue;
      const facts = kind === "run" ? { turn: title === "map" ? map_run_turn : run_turn } : counted;
      await expect
        .poll(() => caller.ask("GET", `documents/${document}`))
        .toMatchObject({ game, kind, name: title, facts });
      expect(
        (await (await caller.call("GET", `documents/${document}/content`)).arrayBuffer()).byteLength,
      ).toBeGreaterThan(0);
      if (kind === "replay")
        expect((await caller.ask("GET", `replays/${document}`)).ticks).toBe(counted.ticks);
    }
  }
  const first = new Caller(url, profiles[0].token);
  expect((await first.ask("GET", "scores?game=dungeon")).boards).toMatchObject([
    { best: [{ score: 32, killer: "Archer", turns: 81 }] },
  ]);
  expect((await first.ask("GET", "scores?game=towers")).boards).toMatchObject([
    { board: "classic/classic", best: [{ score: -10, names: ["Player One"] }] },
  ]);
}

/** The hash of each file, by its path. */
function hashesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    files.map((name) => [
      name,
      createHash("sha256")
        .update(readFileSync(join(folder, name)))
        .digest("hex"),
    ]),
  );
}

test("@wine every profile, document, save and score of it is there", async ({ startHost }) => {
  const { data, profiles } = unpack();
  await expectAllOfIt((await startHost({ data })).url, profiles);
});

test("it migrates into PostgreSQL and out again whole, and is not changed", async ({ startHost }) => {
  const { data, profiles } = unpack();
  const before = hashesIn(data);
  const server = spawn("scripts/postgres.sh", ["sh", "-c", "echo $PARLOR_TEST_DATABASE; exec cat"]);
  try {
    const database = String((await once(server.stdout, "data"))[0]).trim();
    const copied = runParlor("migrate", "--data", data, "--database", database);
    expect(copied).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("files: 13 of 13 copied and checked"),
    });
    expect(hashesIn(data)).toEqual(before);
    const node = await startHost({ flags: ["--database", database] });
    await expectAllOfIt(node.url, profiles);
    expect(await node.stop()).toBe(0);
    expect(JSON.stringify([copied, node.printed])).not.toContain(new URL(database).password);

    const back = test.info().outputPath("back");
    expect(runParlor("migrate", "--back", "--data", back, "--database", database).status).toBe(0);
    expect(hashesIn(join(back, "documents"))).toEqual(hashesIn(join(data, "documents")));
    await expectAllOfIt((await startHost({ data: back })).url, profiles);
  } finally {
    server.stdin.end();
    await once(server, "close");
  }
});

test("the owner says which profile is theirs, and plays all five games on it @full", async ({
  startHost,
  newVisitor,
}) => {
  const { data, profiles } = unpack();
  const { url, ownerLink } = await startHost({ data });
  const page = await newVisitor({ ...nearSighted(url), viewport: { width: 800, height: 620 } });
  await page.goto(ownerLink);
  await expect(heading(page, "Which profile is yours?")).toBeVisible();
  await button(page, /^Player One/).click();
  await expect(button(page, "Change your name: Player One")).toBeVisible();

  for (const [save, turn] of [
    ["Resume Dungeon 5", profiles[0].run_turn],
    ["Resume Map from Tiled", profiles[0].map_run_turn],
  ]) {
    await page.goto(`${url}#/dungeon`);
    await expect(page.getByText("Killed by Archer on floor 1")).toBeVisible();
    await button(page, save).click();
    await expect(page.getByText(`Turn ${turn}`, { exact: true })).toBeVisible();
  }
  await page.goto(`${url}#/towers`);
  await button(page, "Resume Clover Meadow").click();
  await expect(page.getByText("Paused")).toBeVisible();
  await page.goto(`${url}#/voxel`);
  await button(page, "Play Hills").click();
  await new Builder(page).until(({ hud }) => hud.arrived);
  for (const game of ["calabash", "royale"]) {
    await page.goto(`${url}#/${game}`);
    await button(page, "Play").click();
    await expect(page.locator(".match canvas").first()).toBeVisible();
  }
});

test("a browser that has only the release's one token is still known", async ({ startHost, newVisitor }) => {
  const { data, profiles } = unpack();
  const { url } = await startHost({ data });
  const localStorage = [{ name: "parlor.token", value: JSON.stringify(profiles[1].token) }];
  const page = await newVisitor({
    storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] },
  });
  await page.goto(url);
  await expect(button(page, `Change your name: ${profiles[1].name}`)).toBeVisible();
});
