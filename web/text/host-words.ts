// The host explains faults in English, which scripts read too and the database keeps. So the page translates
// them by their wording: see translations/host.json.

import { computed } from "@preact/signals";
import { fillIn } from "./catalogue";
import { spoken } from "./language";

/** Users' own text is part of what is matched, and could make a long match slow. */
const longest = 600;

const patterns = computed(() =>
  Object.entries(spoken.value.host)
    .map(([english, translation]) => {
      const literals = english.split(/\{\d+\}/);
      return { literals, weight: literals.join("").length, translation };
    })
    .sort((a, b) => b.weight - a.weight),
);

/** What lies between the literals, if the text is those with something between each two. */
function partsOf(text: string, [first = "", ...rest]: string[]): string[] | undefined {
  if (!text.startsWith(first) || (rest.length === 0 && text !== first)) return undefined;
  const parts: string[] = [];
  let from = first.length;
  for (const [index, literal] of rest.entries()) {
    const at = index < rest.length - 1 ? text.indexOf(literal, from + 1) : text.length - literal.length;
    if (at <= from || !text.startsWith(literal, at)) return undefined;
    parts.push(text.slice(from, at));
    from = at + literal.length;
  }
  return parts;
}

export function fromHost(text: string): string {
  if (text.length > longest) return text;
  for (const { literals, translation } of patterns.value) {
    const parts = partsOf(text, literals);
    if (parts) return fillIn(translation, Object.fromEntries(parts.map(fromHost).entries()));
  }
  // A problem is its place, a colon and its message.
  const colon = text.indexOf(": ");
  return colon < 0 ? text : `${fromHost(text.slice(0, colon))}: ${fromHost(text.slice(colon + 2))}`;
}
