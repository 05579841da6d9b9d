import { effect, signal } from "@preact/signals";

const words = signal(() => document.title);
effect(() => {
  document.title = words.value();
});

/** The title follows the language, as `title` is asked again when that changes. */
export function setPageTitle(title: () => string): void {
  words.value = title;
}
