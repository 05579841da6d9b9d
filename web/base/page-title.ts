import { effect, signal } from "@preact/signals";

const words = signal(() => document.title);
effect(() => {
  document.title = words.value();
});

/** `title` is evaluated again when the language changes. */
export function setPageTitle(title: () => string): void {
  words.value = title;
}
