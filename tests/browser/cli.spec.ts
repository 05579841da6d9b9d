import { runParlor } from "./harness/host";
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
