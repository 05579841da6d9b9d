// Starting from an icon, and quitting from the page.

import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestInfo } from "@playwright/test";
import { Guest } from "./harness/guest";
import { binary, runProgram } from "./harness/host";
import { button, heading, makeRoom } from "./harness/shell";
import { expect, test } from "./harness/test";

/** A desktop that has only these programs. Each notes how it was started, and does nothing else. */
function desktopWith(testInfo: TestInfo, ...programs: string[]) {
  const folder = testInfo.outputPath(programs.join("-"));
  const record = join(folder, "started");
  mkdirSync(folder);
  writeFileSync(record, "");
  for (const name of programs)
    writeFileSync(join(folder, name), `#!/bin/sh\necho ${name} "$@" >>"${record}"\n`, { mode: 0o755 });
  return { env: { PATH: folder }, started: () => readFileSync(record, "utf8") };
}

const iconsFlags = /^Exec=parlor (.*)$/m.exec(readFileSync("packaging/parlor.desktop", "utf8"))[1].split(" ");

test("the icon opens a window, and opens it again on the host that is running", async ({
  startHost,
}, testInfo) => {
  const { env, started } = desktopWith(testInfo, "chromium", "xdg-open", "zenity");
  const host = await startHost({ opens: true, flags: iconsFlags, env });
  const window = `chromium --app=${host.ownerLink}\n`;
  await expect.poll(started).toBe(window);

  const again = runProgram(
    binary,
    [...iconsFlags, "--data", host.settings.data, "--port", `${host.port}`],
    env,
  );
  expect(again).toMatchObject({ status: 0, stderr: "" });
  await expect.poll(started).toBe(window + window);

  const signpost = join(host.settings.data, "running.txt");
  expect(statSync(signpost).mode & 0o077, "others cannot read the owner's link").toBe(0);
  await host.stop();
  expect(existsSync(signpost)).toBe(false);
});

test("with no browser that has an app mode it opens a tab, and a killed host leaves nothing in the way", async ({
  startHost,
}, testInfo) => {
  const { env, started } = desktopWith(testInfo, "xdg-open");
  await (await startHost()).kill();
  const host = await startHost({ opens: true, flags: iconsFlags, env });
  await expect.poll(started).toBe(`xdg-open ${host.ownerLink}\n`);
});

test("a failure to start is shown in a dialog, but only if there is no terminal", async ({
  startHost,
}, testInfo) => {
  const { env, started } = desktopWith(testInfo, "chromium", "zenity");
  const flags = ["--data", testInfo.outputPath("other"), "--port", `${(await startHost()).port}`];
  expect(runProgram(binary, flags, env).status).toBe(1);
  expect(started()).toBe("");
  expect(runProgram(binary, [...iconsFlags, ...flags], env).status).toBe(1);
  await expect.poll(started).toMatch(/^zenity --error .*Parlor could not start: port \d+ is already in use/);
});

test("@wine the owner's Quit warns of friends who are playing, and stops the host", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const page = await newVisitor();
  await page.goto(host.url);
  await expect(page.getByRole("link", { name: "Survival2D" })).toBeVisible();
  await expect(button(page, "Quit")).toHaveCount(0);

  await page.goto(host.ownerLink);
  const link = await makeRoom(page, "Tower Defense");
  await button(page, "Start").click();
  await button(page, "Menu").click();
  await button(page, "Quit").click();
  const question = page.getByRole("dialog", { name: "Quit Parlor?" });
  await expect(question).toContainText("saved first");
  await expect(question).not.toContainText("Friends");
  await button(question, "Cancel").click();

  await Guest.join(link);
  await button(page, "Quit").click();
  await expect(question).toContainText("A friend is still playing");
  await button(question, "Quit").click();
  await expect(heading(page, "Parlor has stopped")).toBeVisible();
  await expect.poll(() => host.printed.stdout).toContain("Parlor has stopped");
  expect(await host.exitStatus()).toBe(0);
});
