// The language of the page. English is in the catalogues; each other language is one download.

import { downloads } from "parlor:translations";
import { computed, signal } from "@preact/signals";
import { stored } from "../base/stored";
import type { Messages } from "./catalogue";

export const languageNames = { en: "English", vi: "Tiếng Việt", zh: "简体中文", ru: "Русский" };
export type Language = keyof typeof languageNames;

export interface Translation {
  /** By the scope of each catalogue. */
  catalogues: Record<string, Messages>;
  /** The host's errors, by code. */
  errors: Record<string, string>;
}

const isSpoken = (code: string): code is Language => Object.hasOwn(languageNames, code);

/** Empty to follow the browser. */
const chosen = stored<string>("language", "");
const wanted = computed(
  () => [chosen.value, ...navigator.languages].map((tag) => tag.split("-")[0] ?? "").find(isSpoken) ?? "en",
);

/** What is on the screen. It changes once the words have come. */
export const spoken = signal<Translation & { language: Language }>({
  language: "en",
  catalogues: {},
  errors: {},
});

/** The tag for `Intl`. It keeps the browser's region, for dates and numbers. */
export const locale = computed(
  () =>
    navigator.languages.find((tag) => tag.split("-")[0] === spoken.value.language) ?? spoken.value.language,
);

/** Its rules alone would be a fifth of the home page. The browser then fetches only the glyphs that it meets. */
export function offerChineseFont(): void {
  const link = document.querySelector<HTMLLinkElement>("#chinese-font:not([href])");
  if (link) link.href = link.dataset.href ?? "";
}

export async function speakWantedLanguage(): Promise<void> {
  const language = wanted.peek();
  const words = language === "en" ? { catalogues: {}, errors: {} } : (await downloads[language]()).default;
  if (language !== wanted.peek()) return;
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
  if (language === "zh") offerChineseFont();
  spoken.value = { ...words, language };
}

export function chooseLanguage(language: Language): Promise<void> {
  chosen.value = language;
  return speakWantedLanguage();
}

// Another tab may choose a language, as it may any other preference.
window.addEventListener("storage", () => {
  if (wanted.peek() !== spoken.peek().language) speakWantedLanguage().catch(console.warn);
});
