import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { mapName } from "./map-name";
import { t } from "./messages";

const unitMessages = (id: string) => ({ names: [`unit.${id}`], about: `about.${id}` });

export default {
  id: "towers",
  get title() {
    return t("title");
  },
  cover,
  accent: "#ffcf3f",
  text: t.named,
  tallies: ["matches", "wins", "kills"],
  describeSave: ({ mode, map, title, wave = 0, castle = 0 }) => ({
    title: mapName({ id: String(map), title: String(title) }),
    detail: t("library.saved", { mode: t.named(`option.mode.${mode}`), wave, castle }),
  }),
  kindMessages: {
    towers: unitMessages,
    enemies: unitMessages,
    maps: (id) => ({ names: [`map.${id}`, `option.map.${id}`] }),
  },
  loadLibrary: async () => (await import("./library/library")).loadLibrary(),
  load: async (onProgress) => (await import("./views")).load(onProgress),
} satisfies GameEntry;
