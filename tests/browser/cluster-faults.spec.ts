// Seeded clients build, save and change game through nginx, while nodes and the database fail. PARLOR_SEED chooses
// other faults and edits. A test's folder gets the logs of all the servers, and the clients' journal.

import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Phase } from "#generated/shell_generated";
import { auditedWrites, beginAudit, wrongWrites } from "./harness/cluster/audit";
import { test as base, type Cluster } from "./harness/cluster/cluster";
import { Crowd, crowdSettings } from "./harness/cluster/crowd";
import {
  databaseFaults,
  type FaultKind,
  Faults,
  nodeFaults,
  noteMs,
  overlap,
} from "./harness/cluster/faults";
import { Random } from "./harness/cluster/random";
import { Run, until } from "./harness/cluster/run";
import { expect } from "./harness/test";

const seed = process.env.PARLOR_SEED ?? "1";

interface Trial {
  cluster: Cluster;
  run: Run;
  crowd: Crowd;
  faults: Faults;
}

const test = base.extend<{ prepare(size: number, stormSeconds?: number): Promise<Trial> }>({
  prepare: async ({ startCluster }, use, testInfo) => {
    let run: Run | undefined;
    await use(async (size, stormSeconds) => {
      const cluster = await startCluster(crowdSettings(stormSeconds));
      await beginAudit(cluster.database);
      run = await Run.begin(cluster.url);
      const random = new Random(seed);
      const crowd = new Crowd(run, random, size);
      return { cluster, run, crowd, faults: new Faults(cluster, crowd, run, random.stream("faults")) };
    });
    if (!run) return;
    run.isOver = true;
    writeFileSync(testInfo.outputPath("journal.log"), run.journal.join("\n"));
  },
});

async function readAllBack({ cluster, crowd }: Trial): Promise<void> {
  await crowd.settle();
  await crowd.leave();
  await cluster.replaceNodes();
  await crowd.verify();
}

async function printFigures({ cluster, run, crowd, faults: { history } }: Trial): Promise<void> {
  const kinds = [...new Set(history.map(({ kind }) => kind))].sort();
  const dropped = crowd.parties.flatMap((party) => party.dropped);
  const lines = [
    `Seed ${seed}. ${history.length} faults: ${kinds.map((kind) => `${history.filter((one) => one.kind === kind).length} ${kind}`).join(", ")}`,
    `Acknowledged: ${JSON.stringify(run.counts)}. Problems: ${run.problems.length}`,
    `Audited: ${JSON.stringify(await auditedWrites(cluster.database))}`,
    `Matches lost with their node: ${dropped.length}, of which ${dropped.filter(({ wasTold }) => wasTold).length} told`,
  ];
  for (const kind of ["kill", "pause"]) {
    for (const isAlone of [true, false]) {
      const seconds = history
        .filter((fault) => fault.kind === kind && fault.recoveryMs !== undefined)
        .filter((fault) => history.every((other) => other === fault || !overlap(fault, other)) === isAlone)
        .map(({ recoveryMs }) => Math.round(recoveryMs / 100) / 10)
        .sort((one, other) => one - other);
      if (seconds.length === 0) continue;
      const figures = `median ${seconds[seconds.length >> 1]} s, most ${seconds.at(-1)} s, of ${seconds.length}`;
      lines.push(
        `All back after a ${kind} ${isAlone ? "alone" : "among other faults"}: ${figures} (the aim is 15 s)`,
      );
    }
  }
  console.log(lines.join("\n"));
}

async function expectNothingLost(trial: Trial): Promise<void> {
  await readAllBack(trial);
  await printFigures(trial);
  const { cluster, run, crowd, faults } = trial;
  const wronglyLost = crowd.parties
    .flatMap(({ name, dropped }) => dropped.map((match) => ({ name, ...match, why: faults.judge(match) })))
    .filter(({ why }) => why);
  expect.soft(run.problems).toEqual([]);
  expect.soft(wronglyLost).toEqual([]);
  expect.soft(await wrongWrites(cluster.database)).toEqual([]);
  expect((await auditedWrites(cluster.database)).map(({ kind }) => kind)).toEqual(["slot", "world"]);
}

test("through one fault of each kind, nothing acknowledged is lost, and nothing has two writers", async ({
  prepare,
}) => {
  test.setTimeout(400_000);
  const trial = await prepare(2);
  const { crowd, faults } = trial;
  crowd.addRivals();
  await crowd.arrive();
  await crowd.recover();
  const [party] = crowd.parties;
  await until("a match is under way", () => Date.now() - party.match?.startedAt > noteMs);
  const plan: Parameters<Faults["cause"]>[] = [
    ["kill", [party]],
    ["pause", [crowd.defenders[0]]],
    ["partition", [crowd.builders[1]]],
    ["database restart"],
    ["database crash"],
    ["rolling upgrade"],
  ];
  for (const fault of plan) {
    await faults.cause(...fault);
    await crowd.recover();
  }
  await until("each party has a round stored", () =>
    crowd.parties.every(({ acknowledged }) => acknowledged > 0),
  );
  await expectNothingLost(trial);
});

/** One fault, or up to three that overlap. A node stays well, and an upgrade is made in calm. */
function nextWave(random: Random): FaultKind[] {
  const node = (): FaultKind => random.pick(nodeFaults);
  const database = (): FaultKind => random.pick(databaseFaults);
  const shapes = [[node], [node], [node], [database], [node, node], [node, database], [node, database, node]];
  return random.between(1, 9) === 1 ? ["rolling upgrade"] : random.pick(shapes).map((choose) => choose());
}

test("through over 100 faults, nothing acknowledged is lost, and nothing has two writers @full", async ({
  prepare,
}) => {
  test.setTimeout(2_400_000);
  const trial = await prepare(4);
  const { crowd, faults } = trial;
  const random = new Random(seed).stream("waves");
  crowd.addRivals();
  await crowd.arrive();
  await crowd.progress();
  while (faults.history.length <= 100) {
    const wave = nextWave(random).map((kind, place) => sleep(place && random.between(0, 7000), kind));
    await Promise.all(wave.map(async (kind) => faults.cause(await kind)));
    await crowd.recover();
  }
  await crowd.progress();
  await expectNothingLost(trial);
});

test("without the database for a minute, matches go on and say so, and all is stored afterwards @full", async ({
  prepare,
}) => {
  test.setTimeout(400_000);
  const trial = await prepare(2, 90);
  const { cluster, crowd } = trial;
  const [longMatch, duels] = crowd.parties;
  [longMatch.games, duels.games] = [["royale"], ["calabash"]];
  await crowd.arrive();
  await crowd.recover();
  await until("the long match has begun", () => longMatch.match?.startedAt !== undefined);
  longMatch.stopWorking();
  const tabs = crowd.clients.flatMap((client) => client.tabs);
  const failures = (): Set<unknown> => new Set(tabs.map(({ state }) => state?.saveFailure));
  // This one comes back to chunks that the host has dropped from memory, which it does after 10 s.
  const [, idler] = crowd.builders;
  idler.idleUntil = Date.now() + 25_000;
  await sleep(15_000);

  await cluster.database.stop("immediate");
  const minute = sleep(60_000);
  await expect.poll(failures).toEqual(new Set(["database"]));
  const [duelsBefore, viewsBefore] = [duels.ended.calabash, longMatch.tabs[0].gameMessages];
  await minute;
  expect(failures()).toEqual(new Set(["database"]));
  expect(longMatch.tabs[0].state.phase).toBe(Phase.Playing);
  expect(longMatch.tabs[0].gameMessages).toBeGreaterThan(viewsBefore + 100);
  expect(duels.ended.calabash).toBeGreaterThan(duelsBefore);
  await expect
    .poll(() => crowd.builders.map(({ edits, editsMade }) => edits - editsMade), "building goes on")
    .toEqual([0, 0]);

  await cluster.database.start();
  await expect.poll(failures).toEqual(new Set([""]));
  await crowd.settle();
  for (const defender of crowd.defenders)
    await expect.poll(() => defender.acknowledged).toBe(defender.orders);
  for (const builder of crowd.builders) expect(builder.acknowledged).toBe(builder.edits);
  expect(crowd.parties.map(({ acknowledged }) => acknowledged)).toEqual([1, duels.ended.calabash]);
  expect(tabs.filter(({ arrivals }) => arrivals.length > 1).map(({ name }) => name)).toEqual([]);
  await expectNothingLost(trial);
});

test("the checks find a world and a save that have been rolled back, and a stale writer @full", async ({
  prepare,
}) => {
  const trial = await prepare(1);
  const { cluster, run, crowd } = trial;
  await crowd.arrive();
  await crowd.progress();
  await cluster.database.run(`
    BEGIN ISOLATION LEVEL REPEATABLE READ;
    CREATE TABLE audit.files AS TABLE files;
    CREATE TABLE audit.file_parts AS TABLE file_parts;
    CREATE TABLE audit.documents AS TABLE documents;
    CREATE TABLE audit.evenings AS TABLE evenings;
    COMMIT`);
  await crowd.progress();
  await crowd.progress();
  await crowd.settle();
  await crowd.leave();
  await cluster.replaceNodes();
  expect([run.problems, await wrongWrites(cluster.database)]).toEqual([[], []]);

  await cluster.database.run(`
    SET parlor.fence = 1;
    DELETE FROM file_parts WHERE file IN (SELECT file FROM documents WHERE kind = 'world');
    INSERT INTO file_parts SELECT * FROM audit.file_parts WHERE file IN (SELECT file FROM documents WHERE kind = 'world');
    UPDATE files SET version = old.version, bytes = old.bytes FROM audit.files old WHERE old.name = files.name;
    UPDATE documents SET revision = old.revision, facts = old.facts FROM audit.documents old WHERE old.id = documents.id;
    UPDATE evenings SET content = old.content FROM audit.evenings old WHERE old.id = evenings.id;
    UPDATE tallies SET total = 2 * total`);
  await cluster.replaceNodes();
  await crowd.verify();
  for (const complaint of [
    "saved blocks are gone",
    "its save was",
    "Writer0: revision",
    "standings lack",
    "a total is",
  ])
    expect(run.problems.join("\n")).toContain(complaint);
  expect(await wrongWrites(cluster.database)).toHaveLength(2);
});
