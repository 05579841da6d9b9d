// @ts-check
// Fails unless each language has every message, with the same placeholders and all its plural forms, and likewise
// every error that a page can show. cmake/Errors.cmake describes the catalogues of errors.

import { existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { catalogueFolders, languages, readJson, readTranslation, scopeOf } from "../web/translations.mjs";

/** @typedef {import("../web/text/catalogue").Messages} Messages */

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

/** @type {Map<string, { section: string, english: string }>} By code. */
const hostErrors = new Map();
for (const top of ["src", "games"]) {
  for (const id of readdirSync(top).filter((name) => existsSync(`${top}/${name}/errors.json`))) {
    for (const [section, entries] of Object.entries(readJson(`${top}/${id}/errors.json`))) {
      for (const [name, english] of Object.entries(entries)) {
        const code = top === "games" ? `${id}.${name}` : name;
        if (hostErrors.has(code)) faults.push(`${top}/${id}/errors.json: "${name}" is taken`);
        hostErrors.set(code, { section, english });
      }
    }
  }
}

const catalogues = await Promise.all(folders.map(readCatalogue));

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
  for (const code of new Set([...hostErrors.keys(), ...Object.keys(translation.errors)])) {
    const { section, english = "" } = hostErrors.get(code) ?? {};
    const needed = section === "translated" || section === "places" || code.startsWith("kind.");
    const translated = translation.errors[code];
    const fault = needed ? faultOf(english, translated, language) : translated && "is not a translated error";
    if (fault) faults.push(`errors.${language}.json: "${code}" ${fault}`);
  }
}

const shell = catalogues.find(({ scope }) => scope === "shell")?.english ?? {};
for (const [code, { section, english }] of hostErrors) {
  if (section !== "refusals") continue;
  const wording = shell[`error.${code}`];
  if (!wording) faults.push(`web/text/messages.ts: "error.${code}" is missing`);
  else if (`${wording}`.match(/\{\w+\}/g)?.some((name) => !english.includes(name)))
    faults.push(`web/text/messages.ts: "error.${code}" has a placeholder that the refusal lacks`);
}

for (const fault of new Set(faults)) console.error(fault);
process.exitCode = Number(faults.length > 0);
