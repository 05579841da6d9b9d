// Finds blocks by what is typed. Every typed word must match a block's name or one of its other words, such as "wood"
// for a door. The closest matches come first, and then the names with the fewest words, so "oak door" is Oak door before
// it is Dark oak door.

import { blockName, otherWordsFor } from "./names";

export interface Item {
  id: number;
  name: string;
  words: string[];
  otherWords: string[];
}

/** Without accents, so that "go" finds "gỗ". */
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .replaceAll("đ", "d")
    .match(/\p{Letter}+/gu) ?? [];

/** An English plural, or the end of a Russian adjective once its accents are off: "красная" must find "красного". */
const ending = /(?<first>...)(e?s|(ов|ев|янн?|енн?|ан)?(ыи|ии|ои|ая|яя|ое|ее|ые|ие))$/;

export function searchable({ id, title }: { id: number; title: string }): Item {
  const name = blockName(title);
  // A title is in American English, whatever the page's language.
  return { id, name, words: wordsOf(name), otherWords: wordsOf(`${title} ${otherWordsFor(title)}`) };
}

/** From 0 for a whole word of the name, to infinity for no match. */
function distance(typed: string, { words, otherWords }: Item): number {
  const stem = typed.replace(ending, "$<first>");
  const matches = [
    words.includes(typed),
    words.some((word) => word.startsWith(typed)),
    words.some((word) => word.startsWith(stem)),
    words.some((word) => word.includes(typed)),
    otherWords.some((word) => word.startsWith(stem)),
  ];
  return matches.includes(true) ? matches.indexOf(true) : Number.POSITIVE_INFINITY;
}

export function search(items: Item[], text: string): Item[] {
  const typed = wordsOf(text);
  if (typed.length === 0) return items;
  return items
    .map((item) => ({ item, off: typed.reduce((sum, word) => sum + distance(word, item), 0) }))
    .filter(({ off }) => Number.isFinite(off))
    .sort((one, other) => one.off - other.off || one.item.words.length - other.item.words.length)
    .map(({ item }) => item);
}
