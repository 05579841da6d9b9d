// @ts-check
// Runs clang-tidy on every source in the given build folders, skipping those that have passed before with the
// same content, headers, flags and checks. Passes are remembered outside the checkout.
// Usage: node scripts/tidy.mjs BUILD_FOLDER...

import { exec } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus, homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { promisify } from "node:util";

/** @typedef {{ file: string, directory: string, command: string }} Unit */

const run = promisify(exec);
const root = process.cwd();
const passes = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "parlor", "tidy");
mkdirSync(passes, { recursive: true });
const checker = (await run("clang-tidy-22 --version")).stdout + readFileSync(".clang-tidy", "utf8");

/** @type {Map<string, Unit>} */
const units = new Map();
for (const folder of process.argv.slice(2)) {
  for (const unit of JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"))) {
    if (!relative(root, unit.file).startsWith("build") && !units.has(unit.file)) units.set(unit.file, unit);
  }
}

/** @param {Unit} unit */
async function fingerprint({ command, directory }) {
  const { stdout } = await run(command.replace(/ -o \S+ -c /, " -M "), { cwd: directory });
  const inputs = stdout
    .replaceAll("\\\n", " ")
    .trim()
    .split(/(?<!\\)\s+/)
    .slice(1);
  const hash = createHash("sha256").update(checker + command.replaceAll(root, ""));
  for (const input of inputs) hash.update(readFileSync(resolve(directory, input.replaceAll("\\ ", " "))));
  return hash.digest("hex");
}

const waiting = [...units.values()];
let [checked, failed] = [0, 0];

async function work() {
  for (let unit = waiting.pop(); unit; unit = waiting.pop()) {
    const pass = join(passes, await fingerprint(unit));
    if (existsSync(pass)) continue;
    ++checked;
    try {
      const env = { ...process.env, BUILD: unit.directory, SOURCE: unit.file };
      await run('clang-tidy-22 --quiet -p "$BUILD" "$SOURCE"', { env, maxBuffer: 1 << 26 });
      writeFileSync(pass, "");
    } catch (error) {
      ++failed;
      const { stdout, stderr } = /** @type {{ stdout: string, stderr: string }} */ (error);
      console.log(stdout || stderr);
    }
  }
}

await Promise.all(cpus().map(work));
console.log(
  `${units.size} sources: ${units.size - checked} unchanged, ${checked} checked, ${failed} with findings`,
);
process.exitCode = failed > 0 ? 1 : 0;
