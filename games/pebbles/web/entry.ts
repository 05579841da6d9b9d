import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

const entry: GameEntry = {
  id: "pebbles",
  get title() {
    return t("title");
  },
  cover,
  accent: "#d9bd84",
  text: t.named,
  tallies: [],
  load: async () => (await import("./views")).game,
};

export default entry;
