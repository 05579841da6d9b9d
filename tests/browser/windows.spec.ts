// The Windows program, under Wine, beside the Linux one. `./check --full` points PARLOR at the unpacked zip.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Caller } from "./harness/api";
import { binary, linuxBinary, runParlor, runProgram, underWine } from "./harness/host";
import { expect, test } from "./harness/test";

test.skip(!underWine, "PARLOR does not name parlor.exe");

const foreignName = "Trò chơi 游戏 Игры";

test("@wine simulate prints the same bytes as on Linux, state_hash and all", () => {
  const matches = [
    ["royale"],
    ["royale", "--set", "ruleset=classic", "--set", "mode=squad"],
    ["calabash"],
    ["dungeon"],
    ["towers"],
  ];
  for (const match of matches) {
    const args = ["simulate", ...match, "--seed", "7"];
    const onLinux = runProgram(linuxBinary, args).stdout;
    expect(JSON.parse(onLinux).state_hash).toBeTruthy();
    expect(runParlor(...args).stdout, match.join(" ")).toBe(onLinux);
  }
});

test("@wine both programs take, and print, names in any script", ({ browserName: _ }, testInfo) => {
  const folder = testInfo.outputPath(foreignName);
  mkdirSync(folder);
  const [rules, replay] = [join(folder, "quy tắc.toml"), join(folder, "повтор 回放.replay")];
  writeFileSync(rules, 'game = "royale"\r\nversion = 1\r\nplayer.speed = 400\r\n');
  for (const program of [binary, binary.replace(/exe$/, "com")]) {
    const played = runProgram(program, [
      "simulate",
      "royale",
      "--set",
      "players=4",
      "--rules",
      rules,
      "--record",
      replay,
    ]);
    expect(played.status).toBe(0);
    expect(JSON.parse(runProgram(linuxBinary, ["inspect", replay]).stdout)).toMatchObject({
      complete: true,
      winner: JSON.parse(played.stdout).winner,
    });
    const missing = runProgram(program, ["validate", join(folder, "无")]);
    expect(missing.status).toBe(1);
    expect(missing.stderr).toContain(`${foreignName}/无`);
  }
});

test("@wine a settings file, a backup and a world are found under such names too", async ({
  startHost,
}, testInfo) => {
  const folder = testInfo.outputPath(foreignName);
  mkdirSync(folder);
  const host = await startHost({ data: join(folder, "dữ liệu") });
  const caller = await Caller.arrive(host.url);
  const { id } = await caller.ask("POST", "documents/new", { game: "voxel", kind: "world", name: "Мир" });
  const [world, settings] = [join(folder, "世界.world"), join(folder, "настройки.toml")];
  writeFileSync(
    world,
    Buffer.from(await (await caller.call("GET", `documents/${id}/content`)).arrayBuffer()),
  );
  writeFileSync(settings, 'data = "dữ liệu"');
  for (const args of [
    ["backup", "--config", settings, join(folder, "备份")],
    ["world", "export", world, "--to", join(folder, "Мир")],
    ["world", "import", join(folder, "Мир"), "--to", join(folder, "lại.world")],
    ["validate", join(folder, "lại.world")],
  ])
    expect(runParlor(...args).status, args.join(" ")).toBe(0);
  expect(existsSync(join(folder, "备份", "parlor.sqlite"))).toBe(true);
});

test("@wine data goes to the application data folder, and a taken port is refused", async ({
  startHost,
}, testInfo) => {
  const host = await startHost({ data: "" });
  const appData = runProgram("wine", ["cmd", "/c", "echo %APPDATA%"]).stdout.trim();
  expect(existsSync(join(runProgram("winepath", [appData]).stdout.trim(), "Parlor", "parlor.sqlite"))).toBe(
    true,
  );
  const second = runParlor("--no-open", "--data", testInfo.outputPath("data"), "--port", `${host.port}`);
  expect(second.stderr).toContain("is already in use");
});

test("@wine the icon opens the installed browser's window, and opens it again on the host that is running", async ({
  startHost,
  writeFile,
}) => {
  const record = writeFile("started", "");
  const browser = writeFile("chrome.bat", '@echo %*>>"%~dp0started"\r\n');
  const key = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\App Paths\chrome.exe`;
  runProgram("wine", [
    "reg",
    "add",
    key,
    "/ve",
    "/f",
    "/d",
    runProgram("winepath", ["-w", browser]).stdout.trim(),
  ]);
  const started = () => readFileSync(record, "utf8");

  const host = await startHost({ opens: true, flags: ["--desktop"] });
  const window = `--app=${host.ownerLink}\r\n`;
  await expect.poll(started).toBe(window);
  expect(runParlor("--desktop", "--data", host.settings.data, "--port", `${host.port}`).status).toBe(0);
  await expect.poll(started).toBe(window + window);
});

test("@wine a data folder, with its worlds and replays, goes from Linux to Windows and back", async ({
  startHost,
}, testInfo) => {
  const data = testInfo.outputPath(foreignName);
  const replay = readFileSync("games/royale/tests/fixtures/codec-2.replay");
  const kept = new Map<string, Buffer>();
  let token = "";
  for (const program of [linuxBinary, binary, linuxBinary]) {
    const host = await startHost({ data, program });
    token ||= (await Caller.arrive(host.url)).token;
    const caller = new Caller(host.url, token);
    const download = async (id: string) =>
      Buffer.from(await (await caller.call("GET", `documents/${id}/content`)).arrayBuffer());
    // A world is downloaded as a fresh copy, whose header has the version of the SQLite that made it.
    const sqliteHeader = 100;
    for (const [id, bytes] of kept)
      expect((await download(id)).subarray(sqliteHeader).equals(bytes.subarray(sqliteHeader)), program).toBe(
        true,
      );

    const world = await caller.ask("POST", "documents/new", {
      game: "voxel",
      kind: "world",
      name: foreignName,
    });
    const upload = await fetch(new URL("api/documents?kind=replay", host.url), {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: replay,
    });
    for (const { id } of [world, await upload.json()]) kept.set(id, await download(id));
    expect((await caller.ask("GET", "documents")).documents).toHaveLength(kept.size);
    expect(await host.stop()).toBe(0);
  }
});
