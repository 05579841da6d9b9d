import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

export default {
  id: "royale",
  title: "Survival2D",
  cover,
  accent: "#ff9d3c",
  text: t.named,
  tallies: ["matches", "wins", "kills", "damage"],
  kindMessages: {
    items: (id) => ({ names: [`item.${id}`] }),
    lands: (id) => ({ names: [`place.${id}`] }),
  },
  loadLibrary: async () => (await import("./practice")).PracticeOffer,
  load: async (onProgress) => (await import("./load")).load(onProgress),
} satisfies GameEntry;
