import type { GameEntry } from "#shell/game";
import cover from "./cover.svg";
import { mapName } from "./map-name";
import { t } from "./messages";

const entry: GameEntry = {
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
    detail: t("shelf.saved", { mode: t.named(`option.mode.${mode}`), wave, castle }),
  }),
  loadShelf: async () => (await import("./shelf/shelf")).loadShelf(),
  load: async (onProgress) => (await import("./views")).load(onProgress),
};

export default entry;
