// @ts-check
// The oldest browsers that Parlor supports, and the styles that they would drop. browser-check.ts turns older ones away.

export const targets = ["chrome111", "firefox115", "safari16.4", "ios16.4"];

/** What esbuild cannot lower, and which browser lacks it. Inside `@supports` it is allowed. */
const unsupported = [
  { pattern: /:has\(/, lacking: "Firefox 115" },
  { pattern: /:popover-open|@starting-style|@scope|light-dark\(|\(from /, lacking: "all of the targets" },
  { pattern: /(?<![\w-])content:[^;]*\//, lacking: "Firefox 115 and Safari 16.4" },
  { pattern: /@property/, lacking: "Firefox 115" },
  { pattern: /\bsubgrid\b/, lacking: "Chrome 111" },
];

/** Properties that some target knows only with `-webkit-`. */
const prefixed = ["user-select", "mask", "mask-image", "backdrop-filter"];

/**
 * One line for each thing in a bundled, minified style sheet that one of the targets would drop.
 * @param {string} css
 * @returns {string[]}
 */
export function styleFaults(css) {
  const faults = [];
  /** The selectors and at-rules that are open. @type {string[]} */
  const open = [];
  const bare = css.replace(/"(?:\\.|[^"\\])*"|url\([^")]*\)|\/\*.*?\*\//gs, "");
  for (const [, text = "", brace] of bare.matchAll(/([^{}]*)([{}])/g)) {
    const place = brace === "{" ? text : open.at(-1);
    if (brace === "{" && open.some((outer) => !outer.startsWith("@"))) faults.push(`${place}: a nested rule`);
    const guarded = [...open, text].some((outer) => outer.startsWith("@supports"));
    for (const { pattern, lacking } of guarded ? [] : unsupported) {
      const found = pattern.exec(text);
      if (found) faults.push(`${place}: "${found[0]}" is missing from ${lacking}`);
    }
    const properties = text.split(";").map((declaration) => declaration.split(":")[0]);
    for (const name of prefixed) {
      if (properties.includes(name) && !properties.includes(`-webkit-${name}`))
        faults.push(`${place}: ${name} needs -webkit-${name} beside it`);
    }
    if (brace === "{") open.push(text.trim());
    else open.pop();
  }
  return faults;
}
