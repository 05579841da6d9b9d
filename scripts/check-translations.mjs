// @ts-check
// Fails unless each language has every message, with the same placeholders and all its plural forms, and unless
// host.json has just the sentences that the host can give a page.

import { build } from "esbuild";
import { catalogueFolders, languages, readTranslation, scopeOf } from "../web/translations.mjs";
import { hostLiterals, isShownSentence, refusalOf, shapeOf } from "./host-sentences.mjs";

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
  for (const [english, translated] of Object.entries(translation.host)) {
    const fault = faultOf(english, translated, language);
    if (fault) faults.push(`${language}, host: "${english}" ${fault}`);
  }
}

const literals = hostLiterals();
const patterns = Object.keys(readTranslation("vi", []).host);
const said = new Set(literals.map(({ text }) => shapeOf(text)));
const known = new Set(patterns.map(shapeOf));
const shell = catalogues.find(({ scope }) => scope === "shell")?.english ?? {};
for (const pattern of patterns) {
  if (!said.has(shapeOf(pattern))) faults.push(`host.json: "${pattern}" is not in the host's source`);
}
for (const literal of literals) {
  const code = refusalOf(literal);
  const wording = code ? shell[`error.${code}`] : "{detail}";
  if (!wording) faults.push(`${literal.file}: "error.${code}" is not in web/text/messages.ts`);
  // A refusal's own sentence is shown only where the page's wording has a place for it.
  else if (`${wording}`.includes("{detail}") && isShownSentence(literal) && !known.has(shapeOf(literal.text)))
    faults.push(`${literal.file}: "${literal.text}" is not in web/text/translations/host.json`);
}

for (const fault of new Set(faults)) console.error(fault);
process.exitCode = Number(faults.length > 0);
