import { SetPasswordT } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { runParlor } from "./harness/host";
import { expect, test } from "./harness/test";

const key = "0123456789-owner-key";
const metricsToken = "0123456789-metrics-token";

async function uploadMb(url: string): Promise<number> {
  return (await new Caller(url).ask("GET", "host")).upload_bytes / 2 ** 20;
}

test("a flag beats the environment, which beats the file", async ({ startHost, writeFile }) => {
  const config = ["--config", writeFile("parlor.toml", "\uFEFFversion = 1\r\n\r\nMax_Upload_MB = 3\r\n")];
  const env = { PARLOR_MAX_UPLOAD_MB: "5" };
  for (const [settings, expected] of [
    [{}, 512],
    [{ flags: config }, 3],
    [{ env: { PARLOR_CONFIG: config[1] } }, 3],
    [{ flags: config, env }, 5],
    [{ flags: [...config, "--max-upload-mb", "7"], env }, 7],
  ] as const) {
    const host = await startHost(settings);
    expect(await uploadMb(host.url)).toBe(expected);
    await host.stop();
  }
});

test("a settings file of version 1 is read", async ({ startHost }) => {
  const host = await startHost({ flags: ["--config", "tests/fixtures/settings-v1.toml"] });
  expect(await new Caller(host.url).ask("GET", "host")).toMatchObject({
    shared_url: "https://games.example.org/parlor/",
    upload_bytes: 8 * 2 ** 20,
  });
});

test("the file names rules files from its own folder", async ({ startHost, writeFile }) => {
  writeFile("few.toml", 'game = "royale"\nversion = 1\nmatch.max_players = 12\n');
  const host = await startHost({ flags: ["--config", writeFile("parlor.toml", 'rules = ["few.toml"]')] });
  const { games } = await new Caller(host.url).ask("GET", "games");
  expect(games[0].options.find((option) => option.key === "players").max).toBe(12);
});

test("every mistake in the file is named with its line, and no secret is repeated", ({ writeFile }) => {
  const file = writeFile("parlor.toml", 'prot = 80\nmax-rooms = 0\nowner-key = "hunter2"\nversion = 2\n');
  const { status, stderr } = runParlor("--config", file);
  expect(status).toBe(1);
  expect(stderr).toMatch(/line 1, "prot": there is no such setting/);
  expect(stderr).toMatch(/line 2, "max-rooms": must be a whole number from 1/);
  expect(stderr).toMatch(/line 3, "owner-key": must be at least 16/);
  expect(stderr).toMatch(/line 4, "version": this Parlor reads version 1/);
  expect(stderr).not.toContain("hunter2");
});

test("a server for voice that a browser could not use is refused", () => {
  expect(runParlor("--ice-server", "stun://localhost").stderr).toContain("must name a server");
  const { status, stderr } = runParlor("--ice-server", "turn:localhost", "--turn-password", "hunter2");
  expect(status).toBe(1);
  expect(stderr).toContain("needs both turn-username and turn-password");
});

test("logs are JSON lines with no secret in them, and metrics need their token", async ({ startHost }) => {
  const host = await startHost({ env: { PARLOR_OWNER_KEY: key, PARLOR_METRICS_TOKEN: metricsToken } });
  const maker = await Caller.arrive(host.url);
  const guest = await Guest.makeRoom(host.url, { game: "royale" }, maker);
  guest.request("SetPassword", new SetPasswordT("swordfish"));
  await expect.poll(() => guest.state.locked).toBe(true);

  const metrics = (token: string) =>
    fetch(`${host.url}metrics`, { headers: { Authorization: `Bearer ${token}` } });
  expect((await metrics(key)).status).toBe(401);
  expect(await (await metrics(metricsToken)).text()).toContain('parlor_players{game="royale"} 1\n');

  await host.stop();
  const { stdout, stderr } = host.printed;
  const events = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  expect(events).toEqual(["started", "room_opened", "stopping", "room_closed", "stopped"]);
  for (const secret of [key, metricsToken, maker.token, "swordfish", guest.link.split("/").at(-1)])
    expect(stdout + stderr).not.toContain(secret);
});
