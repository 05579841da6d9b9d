import type { GameEntry } from "#shell/game";
import cover from "./cover.svg";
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
  loadShelf: async () => (await import("./shelf/shelf")).loadShelf(),
  load: async (onProgress) => (await import("./views")).load(onProgress),
};

export default entry;
