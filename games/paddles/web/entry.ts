import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

export default {
  id: "paddles",
  get title() {
    return t("title");
  },
  cover,
  accent: "#6cc4ff",
  text: t.named,
  tallies: ["matches", "wins"],
  describeSave: ({ score }) => ({ title: t("title"), detail: String(score) }),
  loadLibrary: async () => (await import("./library")).Library,
  load: async () => (await import("./views")).game,
} satisfies GameEntry;
