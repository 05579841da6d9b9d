// @ts-check
// Finds the translations, for the bundler and for the check of them.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const languages = ["vi", "zh", "ru"];

/**
 * The folders that have a catalogue, `messages.ts`, at or under this one.
 * @param {string} folder
 * @returns {string[]}
 */
export function catalogueFolders(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return catalogueFolders(join(folder, entry.name));
    return entry.name === "messages.ts" ? [folder] : [];
  });
}

/** @param {string} folder */
export const scopeOf = (folder) => folder.replace(/^web\/text/, "shell").replace(/^games\/(\w+)\/web/, "$1");

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * @param {string} language
 * @param {string[]} folders
 * @returns {import("./text/language").Translation}
 */
export function readTranslation(language, folders) {
  const catalogues = folders.map((folder) => [
    scopeOf(folder),
    readJson(join(folder, "translations", `${language}.json`)),
  ]);
  const errors = folders
    .map((folder) => join(folder, "translations", `errors.${language}.json`))
    .filter(existsSync);
  return { catalogues: Object.fromEntries(catalogues), errors: Object.assign({}, ...errors.map(readJson)) };
}
