import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

export default {
  id: "calabash",
  get title() {
    return t("title");
  },
  cover,
  accent: "#8fd94e",
  text: t.named,
  tallies: ["matches", "wins", "kills", "damage"],
  load: async (onProgress) => (await import("./views")).load(onProgress),
} satisfies GameEntry;
