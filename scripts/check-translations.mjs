// @ts-check
// Fails unless each language has every message, with the same placeholders and all its plural forms, and unless
// each translated sentence of the host's is still in its source.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { catalogueFolders, languages, readTranslation, scopeOf } from "../web/translations.mjs";

/** @typedef {import("../web/catalogue").Messages} Messages */

const folders = ["web", "games"].flatMap(catalogueFolders);
/** @type {string[]} */
const faults = [];

/** @type {import("esbuild").Plugin} */
const bareCatalogue = {
  name: "bare",
  setup(bundler) {
    bundler.onResolve({ filter: /catalogue$/ }, ({ path }) => ({ path, namespace: "bare" }));
    bundler.onLoad({ filter: /.*/, namespace: "bare" }, () => ({
      contents: "export const catalogue = (scope, english) => ({ scope, english });",
    }));
  },
};

/**
 * @param {string} folder
 * @returns {Promise<{ scope: string, english: Messages }>}
 */
async function readCatalogue(folder) {
  const { outputFiles } = await build({
    entryPoints: [`${folder}/messages.ts`],
    bundle: true,
    write: false,
    format: "esm",
    plugins: [bareCatalogue],
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`)).t;
}

/** @param {string} text */
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort().join();

/**
 * @param {Messages[string]} english
 * @param {Messages[string] | undefined} translated
 * @param {string} language
 */
function faultOf(english, translated, language) {
  if (!translated) return "is missing";
  const wanted = placeholders(typeof english === "string" ? english : english.other);
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const lacksForms =
    typeof translated === "string"
      ? typeof english !== "string" && forms.length > 1
      : forms.some((form) => !translated[form]);
  if (lacksForms) return `needs the forms ${forms}`;
  const texts = typeof translated === "string" ? [translated] : Object.values(translated);
  return texts.every((text) => placeholders(text) === wanted)
    ? undefined
    : `must have the placeholders ${wanted}`;
}

const catalogues = await Promise.all(folders.map(readCatalogue));
const sources = execFileSync("find", ["src", "games", "-name", "*.[ch]pp", "-not", "-path", "*/tests/*"], {
  encoding: "utf8",
});
const hostText = sources
  .trim()
  .split("\n")
  .map((file) => readFileSync(file, "utf8").replace(/"\s+"/g, "").replaceAll('\\"', '"'))
  .join();

folders.forEach((folder, index) => {
  if (catalogues[index]?.scope !== scopeOf(folder))
    faults.push(`${folder}: the scope must be "${scopeOf(folder)}"`);
});
for (const language of languages) {
  const translation = readTranslation(language, folders);
  for (const { scope, english } of catalogues) {
    const translated = translation.catalogues[scope] ?? {};
    for (const key of new Set([...Object.keys(english), ...Object.keys(translated)])) {
      const original = english[key];
      const fault =
        original === undefined ? "is not in English" : faultOf(original, translated[key], language);
      if (fault) faults.push(`${language}, ${scope}: "${key}" ${fault}`);
    }
  }
  for (const [english, translated] of Object.entries(translation.host)) {
    const isSaid = english.split(/\{\d+\}/).every((literal) => hostText.includes(literal));
    const fault = isSaid ? faultOf(english, translated, language) : "is not in the host's source";
    if (fault) faults.push(`${language}, host: "${english}" ${fault}`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = Number(faults.length > 0);
