import { dirname } from "node:path";
import { binary, runParlor, runProgram } from "./harness/host";
import { expect, test } from "./harness/test";

const serve = (port: number, data: string) => runParlor("--no-open", "--port", `${port}`, "--data", data);

test("a taken port gets a plain message", async ({ startHost }, testInfo) => {
  const { port } = await startHost();
  const { status, stderr } = serve(port, testInfo.outputPath("other"));
  expect(stderr).toMatch(new RegExp(`^parlor: port ${port} is already in use.*--port.*\n$`));
  expect(status).toBe(1);
});

test("an unusable data folder gets a plain message", ({ writeFile }) => {
  const data = `${writeFile("a-file", "")}/data`;
  const { status, stderr } = serve(0, data);
  expect(stderr).toMatch(/^parlor: .*\n$/);
  expect(stderr).toContain(data);
  expect(status).toBe(1);
});

for (const usage of [
  "--no-such-flag",
  "--port many",
  "simulate",
  "simulate no-such-game",
  "simulate royale --set mode",
  "simulate royale --set mode=trio",
  "simulate towers --seed 18446744073709551616",
  "simulate towers --seed -1",
  "--port 4294967297",
  "--port 1 --port 2",
  "--data $HOME/parlor",
  "--public-url https://игры.example.org/",
  "world add a.world --profile 18446744073709551617",
  "validate",
]) {
  test(`"parlor ${usage}" is a usage error`, () => {
    const { status, stdout, stderr } = runParlor(...usage.split(" "));
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).not.toBe("");
  });
}

test("a simulated match has a winner, and repeats for the same seed", () => {
  const simulate = (seed: number) => {
    const { status, stdout } = runParlor("simulate", "royale", "--seed", `${seed}`);
    expect(status).toBe(0);
    return JSON.parse(stdout);
  };
  const first = simulate(7);
  expect(first.winner).toEqual(expect.anything());
  expect(first.state_hash).toMatch(/^[0-9a-f]{16}$/);
  expect(simulate(7)).toEqual(first);
  expect(simulate(8).state_hash).not.toBe(first.state_hash);
});

test("validate accepts the default rules", () => {
  const { status, stdout } = runParlor("validate", "games/royale/data/rules.toml");
  expect(stdout).toContain("can be played");
  expect(status).toBe(0);
});

test("a bad rules file is refused with its line and key", ({ writeFile }) => {
  const file = writeFile("bad.toml", 'game = "royale"\nversion = 1\n\n[player]\nspeed = -5\n');
  for (const args of [
    ["validate", file],
    ["simulate", "royale", "--rules", file],
  ]) {
    const { status, stderr } = runParlor(...args);
    expect(stderr).toMatch(/bad\.toml: line 5\b.*player\.speed/);
    expect(status).toBe(1);
  }
});

test("validate knows a file by its content, whatever its name", ({ writeFile }) => {
  const cells = ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9"];
  const formation = JSON.stringify({ kind: "formation", version: 1, name: "Line", cells });
  const rules = 'game = "towers"\nversion = 1\n';
  for (const [name, content, status, answer] of [
    ["line.json", formation, 0, "can be played"],
    ["line.txt", formation, 0, "can be played"],
    ["short.json", formation.replace(',"a9"', ""), 1, "needs 9 cells"],
    ["rules.toml.txt", rules, 0, "can be played"],
    ["bad.toml.txt", `${rules}maps.meadow.coins = -1`, 1, "line 3, maps.meadow.coins"],
    ["settings.toml", "version = 1\nmax-rooms = 50\n", 0, "is a valid settings file"],
    ["typo.toml", "port = 80\nmax-room = 50\n", 1, 'the nearest is "max-rooms"'],
    ["rich.toml", "{\\rtf1 port = 80}", 1, "save it as plain text"],
    ["notes.md", "Some notes", 1, "a rules file or a settings file"],
  ] as const) {
    const run = runParlor("validate", writeFile(name, content));
    expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(answer)]);
  }
});

test("a file that is named with the wrong flag, or has a hidden extension, is told apart", ({
  writeFile,
}) => {
  const rules = writeFile("rules.toml.txt", 'game = "towers"\nversion = 1\n');
  const settings = writeFile("settings.toml", "port = 80\n");
  const simulate = (file: string) => runParlor("simulate", "towers", "--rules", file).stderr;
  expect(runParlor("backup", "unused", "--config", rules).stderr).toContain("name it with --rules");
  expect(simulate(settings)).toContain("name it with --config");
  expect(simulate(rules.replace(/\.txt$/, ""))).toContain("there is one with .txt after that name");
});

test("a tilde is the home folder in a flag, a variable and a settings file", ({ writeFile }) => {
  const config = writeFile("settings.toml", 'data = "~/absent"\n');
  const home = `${dirname(config)}/home`;
  for (const [flags, env] of [
    [["--data=~/absent"], {}],
    [[], { PARLOR_DATA: "~/absent" }],
    [["--config", config], {}],
  ] as const) {
    const { stderr } = runProgram(binary, ["backup", `${home}/copy`, ...flags], { HOME: home, ...env });
    expect(stderr).toContain(`${home}/absent is not a data folder`);
  }
});
