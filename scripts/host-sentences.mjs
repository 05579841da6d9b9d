// @ts-check
// Finds the sentences in the host's C++ that a page can show.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** @typedef {{ file: string, lead: string, text: string }} Literal `lead` is its statement, up to it. */

const unshownFiles = [
  /\/(tests|bench)\//,
  // The command line, and what only it starts or reads: a host's settings, its data folder and rules files.
  /^src\/cli\/|_command\.cpp$/,
  /^src\/(host\/(ice_servers|secrets)|store\/(backup|store))\.cpp$/,
  /\/rules\/(rules_\w+|rulebook|blocks_file)\.cpp$/,
  // For other programs, and for a file in a download.
  /\/(metrics|desktop_export)\.cpp$/,
];

const unshownLeads = [
  /\b(log_event|static_assert|logic_error)\(/,
  // HTTP's headers, and its answers in plain text.
  /\b(body|type|cache|content_policy|scheme|signature) =/,
  // The page has its own titles for the games, and gives them no rules files.
  /\b(title\(\) const|with_rules\()/,
];

const unshownTexts = [
  // SQL, a header's value, and a fault in a flag of the command line.
  /^\s*(SELECT|INSERT|REPLACE|UPDATE|DELETE|CREATE|PRAGMA|WITH)\b| = \?| != ''/,
  /^attachment;|^--/,
  // Names that are written into files.
  /^(Undefined Behaviour|Dungeon \{\} floor \{\}|My world)$/,
];

/** A comment, a number, a character, the end of a statement, or a run of string literals. */
const token =
  /\/\/.*|\/\*[\s\S]*?\*\/|\b\d[\w']*|'(?:\\.|[^'\\])+'|;|(?:(?:R"\w*\([\s\S]*?\)\w*"|"(?:\\.|[^"\\])*")\s*)+/g;
const piece = /R"\w*\(([\s\S]*?)\)\w*"|"((?:\\.|[^"\\])*)"/g;

/**
 * @param {string} file
 * @returns {Generator<Literal>}
 */
function* literalsIn(file) {
  let lead = "";
  let end = 0;
  const source = readFileSync(file, "utf8");
  for (const { 0: found, index = 0 } of source.matchAll(token)) {
    lead = found === ";" ? "" : lead + source.slice(end, index);
    end = index + found.length;
    if (!/^R?"/.test(found)) continue;
    const pieces = [...found.matchAll(piece)].map(
      ([, raw, plain = ""]) => raw ?? plain.replaceAll('\\"', '"'),
    );
    yield { file, lead, text: pieces.join("") };
    lead += found;
  }
}

export const hostLiterals = () =>
  execFileSync("find", ["src", "games", "-name", "*.[ch]pp"], { encoding: "utf8" })
    .trim()
    .split("\n")
    .filter((file) => !unshownFiles.some((rule) => rule.test(file)))
    .flatMap((file) => [...literalsIn(file)]);

/**
 * A sentence has a space, and a word of three letters or more.
 * @param {Literal} literal
 */
export const isShownSentence = ({ lead, text }) =>
  /[a-z]{3}/.test(text) &&
  text.includes(" ") &&
  !unshownLeads.some((rule) => rule.test(lead)) &&
  !unshownTexts.some((rule) => rule.test(text));

/**
 * The code that its statement refuses a request with, which the page words as "error.CODE".
 * @param {Literal} literal
 */
export const refusalOf = ({ file, lead, text }) =>
  file.startsWith("src/")
    ? `${lead}"${text}"`.match(/(?:Status::\w+,|\brefuse_all\(|\brefuse\([^,"]+,)\s*"(\w+)"/)?.[1]
    : undefined;

/**
 * What a format string and its pattern in host.json have in common. A space at either end joins on a value.
 * @param {string} text
 */
export const shapeOf = (text) =>
  text
    .replace(/^ /, "{} ")
    .replace(/ $/, " {}")
    .replace(/\{[^}]*\}(,?\{[^}]*\})*/g, "{}");
