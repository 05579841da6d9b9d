// Tells a browser older than those of targets.mjs that it is too old. Such a browser may not parse the main bundle, so
// this is a script by itself, built as ES5. It has its own words, imports no code, and calls only very old APIs.

import type { Language } from "../text/language";

const words: Record<Language, { title: string; text: string }> = {
  en: {
    title: "This browser is too old",
    text: "Parlor needs Safari 16.4, Firefox 115, Chrome 111 or later. Update this browser, or open the link in another. On an iPhone or iPad, update the system.",
  },
  vi: {
    title: "Trình duyệt này quá cũ",
    text: "Parlor cần Safari 16.4, Firefox 115, Chrome 111 trở lên. Hãy cập nhật trình duyệt này hoặc mở liên kết bằng trình duyệt khác. Trên iPhone hoặc iPad, hãy cập nhật hệ điều hành.",
  },
  zh: {
    title: "此浏览器版本过旧",
    text: "Parlor 需要 Safari 16.4、Firefox 115、Chrome 111 或更高版本。请更新此浏览器，或用其他浏览器打开链接。在 iPhone 或 iPad 上，请更新系统。",
  },
  ru: {
    title: "Этот браузер устарел",
    text: "Для Parlor нужен Safari 16.4, Firefox 115, Chrome 111 или новее. Обновите браузер или откройте ссылку в другом. На iPhone или iPad обновите систему.",
  },
};

/** By a feature that came with each oldest version, since a user agent string says little about the engine. */
function isRecent(): boolean {
  try {
    // esbuild turns this literal into a call of RegExp, which throws where there is no lookbehind.
    const safari = /(?<=a)b/.test("ab");
    const firefox = "toSorted" in Array.prototype;
    const chrome = CSS.supports("color", "color-mix(in srgb, red, blue)");
    return safari && firefox && chrome;
  } catch (_missing) {
    return false;
  }
}

function chosenLanguage(): string {
  try {
    return String(JSON.parse(localStorage.getItem("parlor.language") ?? '""'));
  } catch (_blocked) {
    return "";
  }
}

function wantedLanguage(): Language {
  const tags = [chosenLanguage()].concat(navigator.languages ?? [navigator.language]);
  const codes = tags.map((tag) => tag.split("-")[0] ?? "");
  return codes.filter((code): code is Language => code in words)[0] ?? "en";
}

function add<Tag extends keyof HTMLElementTagNameMap>(parent: Node, tag: Tag, className?: string) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  return element;
}

/** It looks like ui/notice.tsx. */
function showNotice(language: Language): void {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
  document.body.textContent = "";
  const panel = add(add(document.body, "main", "centred"), "div", "panel notice");
  const logo = add(panel, "img");
  logo.src = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href ?? "";
  logo.alt = "";
  logo.width = logo.height = 64;
  add(panel, "h1").textContent = words[language].title;
  add(panel, "p", "soft").textContent = words[language].text;
}

if (!isRecent()) showNotice(wantedLanguage());
