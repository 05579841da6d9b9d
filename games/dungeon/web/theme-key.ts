/** What options and floors call a theme: see `normalize_name` in src/engine/names.hpp. */
export const themeKey = (name: string): string =>
  name.replace(/\s/g, "").replace(/[A-Z]/g, (letter) => letter.toLowerCase());
