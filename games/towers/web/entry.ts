import type { GameEntry, SaveFacts } from "#web/engine/game";
import cover from "./cover.svg";
import { mapName } from "./map-name";
import { t } from "./messages";

const unitMessages = (id: string) => ({ names: [`unit.${id}`], about: `about.${id}` });

/** The shell names enemies only in a replay's marks, by when the game and their names have loaded. */
let kindText = (key: string): string => key;

function text(key: string): string {
  const words = t.named(key);
  return words === key ? kindText(key) : words;
}

/** The usual difficulty goes without saying. */
function modeName({ mode, difficulty = "normal" }: SaveFacts): string {
  const name = t.named(`option.mode.${mode}`);
  return difficulty === "normal" ? name : `${name} · ${t.named(`option.difficulty.${difficulty}`)}`;
}

export default {
  id: "towers",
  get title() {
    return t("title");
  },
  cover,
  accent: "#ffcf3f",
  text,
  tallies: ["matches", "wins", "kills"],
  describeSave: ({ mode, difficulty, map, title, wave = 0, castle = 0 }) => ({
    title: mapName({ id: String(map), title: String(title) }),
    detail: t("library.saved", { mode: modeName({ mode, difficulty }), wave, castle }),
  }),
  kindMessages: {
    towers: unitMessages,
    enemies: unitMessages,
    maps: (id) => ({ names: [`map.${id}`, `option.map.${id}`] }),
  },
  loadLibrary: async () => (await import("./library/library")).loadLibrary(),
  async load(onProgress) {
    const [views, kinds] = await Promise.all([import("./views"), import("./kinds/messages")]);
    kindText = kinds.t.named;
    return views.load(onProgress);
  },
} satisfies GameEntry;
