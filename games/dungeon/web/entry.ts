import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";
import { themeKey } from "./theme-key";

export default {
  id: "dungeon",
  get title() {
    return t("title");
  },
  cover,
  accent: "#c49bff",
  text: t.named,
  tallies: ["matches", "wins", "kills"],
  noLobby: true,
  describeSave: ({ mode, title, seed = 0, floor = 1, turn = 0, heroes = 1 }) => ({
    title: mode === "map" ? String(title || t("kind.run.map")) : t("save.dungeon", { seed }),
    detail:
      t("save.detail", { floor, turn }) + (Number(heroes) > 1 ? ` · ${t("save.party", { heroes })}` : ""),
  }),
  kindMessages: {
    items: (id) => ({ names: [`item.${id}`] }),
    mobs: (id) => ({ names: [`unit.${id}`] }),
    themes: (id) => ({ names: [`option.theme.${themeKey(id)}`] }),
  },
  takesDrops: true,
  loadLibrary: async () => (await import("./library/library")).GameLibrary,
  load: async () => (await import("./views")).game,
} satisfies GameEntry;
