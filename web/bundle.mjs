// @ts-check
// Bundles the shell and the games, and writes them out as the C++ source that src/net/assets.hpp declares.
// Usage: node web/bundle.mjs WASM_FOLDER OUTPUT.cpp GAME...

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { styleFaults, targets } from "./targets.mjs";
import { catalogueFolders, languages, readTranslation } from "./translations.mjs";

const [wasmFolder = "", output = "", ...games] = process.argv.slice(2);

/** @type {Record<string, string>} */
const types = {
  "": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/**
 * A module whose default export lists the default exports of others, as `wrap` arranges them.
 * @param {string[]} paths
 * @param {(names: string[]) => string} wrap
 */
function gather(paths, wrap) {
  const imports = paths.map((path, i) => `import m${i} from ${JSON.stringify(path)};`);
  return {
    contents: `${imports.join("")}export default ${wrap(paths.map((_, i) => `m${i}`))};`,
    resolveDir: ".",
  };
}

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, minify: true, target: targets, charset: "utf8", logLevel: "warning" };

/** The imports that web/modules.d.ts declares. @type {import("esbuild").Plugin} */
const parlorModules = {
  name: "parlor",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({
      path: resolve(wasmFolder, `${path.slice(5)}.wasm`),
    }));
    bundler.onResolve({ filter: /^worker:/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, `${path.slice(7)}.js`),
      namespace: "worker",
    }));
    bundler.onLoad({ filter: /.*/, namespace: "worker" }, async ({ path }) => {
      const { outputFiles } = await build({
        ...common,
        write: false,
        entryPoints: [path.replace(/js$/, "ts")],
      });
      return { contents: outputFiles[0]?.contents, loader: "file" };
    });
    bundler.onResolve({ filter: /^styles:/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.slice(7)),
      namespace: "styles",
    }));
    bundler.onLoad({ filter: /.*/, namespace: "styles" }, async ({ path }) => {
      const { outputFiles } = await build({
        ...common,
        write: false,
        entryPoints: [path],
        plugins: [scalableStyles],
      });
      return { contents: outputFiles[0]?.contents, loader: "file" };
    });
    bundler.onResolve({ filter: /^parlor:games$/ }, ({ path }) => ({ path, namespace: "games" }));
    bundler.onLoad({ filter: /.*/, namespace: "games" }, () =>
      gather(
        games.map((id) => resolve("games", id, "web/entry.ts")),
        (names) => `[${names}]`,
      ),
    );
    bundler.onResolve({ filter: /^parlor:translations/ }, ({ path }) => ({
      path,
      namespace: "translations",
    }));
    bundler.onLoad({ filter: /.*/, namespace: "translations" }, ({ path }) => {
      const [, language] = path.split("/");
      const folders = ["web", ...games.map((id) => `games/${id}/web`)].flatMap(catalogueFolders);
      if (language)
        return { contents: `export default ${JSON.stringify(readTranslation(language, folders))}` };
      return {
        contents: `export const downloads = {${languages.map((one) => `${one}: () => import("${path}/${one}")`)}}`,
      };
    });
    bundler.onResolve({ filter: /^art:/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.slice(4)),
      namespace: "art",
    }));
    bundler.onLoad({ filter: /.*/, namespace: "art" }, ({ path }) => {
      const files = readdirSync(path).sort();
      const keys = files.map((file) => JSON.stringify(basename(file, ".svg")));
      return gather(
        files.map((file) => join(path, file)),
        (names) => `{${names.map((name, i) => `${keys[i]}:${name}`)}}`,
      );
    });
  },
};

/** Styles are written in px, and served in rem, so that the interface's size is one setting. Hairlines stay. @type {import("esbuild").Plugin} */
const scalableStyles = {
  name: "scalable",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, ({ path }) => ({
      loader: "css",
      contents: readFileSync(path, "utf8").replace(
        /@(?:media|container)[^{]*|(?<![\d.])(\d+(?:\.\d+)?)px/g,
        (whole, px) => (px > 3 ? `${px / 16}rem` : whole),
      ),
    }));
  },
};

const { outputFiles } = await build({
  ...common,
  entryPoints: ["web/shell/main.tsx", "web/styles/chinese.css"],
  outdir: "assets",
  entryNames: "[name]-[hash]",
  splitting: true,
  write: false,
  format: "esm",
  loader: { ".svg": "dataurl", ".wasm": "file", ".woff2": "file" },
  plugins: [parlorModules, scalableStyles],
});

const faults = outputFiles.flatMap(({ path, text }) => (path.endsWith(".css") ? styleFaults(text) : []));
if (faults.length > 0)
  throw new Error(`These styles would break in one of ${targets}:\n${faults.join("\n")}`);

const browserCheck = await build({
  ...common,
  entryPoints: ["web/shell/browser-check.ts"],
  outdir: "assets",
  entryNames: "[name]-[hash]",
  write: false,
  target: "es5",
  // esbuild cannot lower these, and even Internet Explorer 11 has them.
  supported: { "const-and-let": true },
});

const assets = new Map(
  [...outputFiles, ...browserCheck.outputFiles].map((file) => [
    `/assets/${basename(file.path)}`,
    Buffer.from(file.contents),
  ]),
);
const buildId = createHash("sha256")
  .update(Buffer.concat([...assets.values()]))
  .digest("hex")
  .slice(0, 16);
/**
 * @param {string} name
 * @param {string} extension
 */
const entry = (name, extension) =>
  `.${[...assets.keys()].find((path) => path.startsWith(`/assets/${name}-`) && path.endsWith(extension))}`;
const page = readFileSync("web/shell/index.html", "utf8")
  .replace("{build}", buildId)
  .replace("{check}", entry("browser-check", ".js"))
  .replace("{script}", entry("main", ".js"))
  .replace("{style}", entry("main", ".css"))
  .replace("{chinese}", entry("chinese", ".css"))
  .replace("{icon}", `data:image/svg+xml;base64,${readFileSync("web/art/logo.svg", "base64")}`);
assets.set("/", Buffer.from(page));

/** @param {Buffer} bytes */
function literal(bytes) {
  const escaped = bytes
    .toString("latin1")
    .replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `{"${escaped}", ${bytes.length}}`;
}

const rows = [...assets].map(([path, content]) => {
  const gzipped = gzipSync(content, { level: 9 });
  const worthIt = gzipped.length < 0.95 * content.length;
  return `{"${path}", "${types[extname(path)]}", ${literal(content)}, ${worthIt ? literal(gzipped) : "{}"}},\n`;
});
writeFileSync(
  output,
  `#include "net/assets.hpp"
static constexpr parlor::Asset assets[] = {\n${rows.join("")}};
parlor::WebClient parlor::embedded_web_client() { return {assets, "${buildId}"}; }
`,
);
