import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

const entry: GameEntry = {
  id: "calabash",
  get title() {
    return t("title");
  },
  cover,
  accent: "#8fd94e",
  text: t.named,
  tallies: ["matches", "wins", "kills", "damage"],
  load: async (onProgress) => (await import("./load")).load(onProgress),
};

export default entry;
