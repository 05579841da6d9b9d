// The words that a pack gives its kinds, which catalogues use in place of their own.

import { signal } from "@preact/signals";
import { type Language, spoken } from "./language";

export type Words = Partial<Record<Language, string>>;

/** By a catalogue's scope, a space and a key: the words, or else the key whose message to use. */
export const packWords = signal<ReadonlyMap<string, Words | string>>(new Map());

/** In the page's language, or else in English, or else in any. */
export const wordsIn = (words: Words): string =>
  words[spoken.value.language] ?? words.en ?? Object.values(words)[0] ?? "";
