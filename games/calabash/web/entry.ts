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
  kindMessages: {
    units: (id) => ({ names: [`unit.${id}`] }),
    skills: (id) => ({ names: [`skill.${id}`], about: `skill.${id}.does` }),
    arenas: (id) => ({ names: [`option.arena.${id}`] }),
    formations: (id) => ({ names: [`formation.${id}`] }),
  },
  loadLibrary: async () => (await import("./library")).Library,
  load: async (onProgress) => (await import("./views")).load(onProgress),
} satisfies GameEntry;
