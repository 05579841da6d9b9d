import { documents } from "#web/api/api";
import type { GameEntry } from "#web/engine/game";
import cover from "./cover.svg";
import { t } from "./messages";

export default {
  id: "voxel",
  title: "Cybrion",
  cover,
  accent: "#62c9f0",
  text: t.named,
  needsWebGl2: true,
  tallies: ["placed", "removed"],
  noLobby: true,
  takesDrops: true,
  loadLibrary: async () => (await import("./library")).Worlds,
  // The host would make a first world by itself, but name it in English.
  async prepare({ document }) {
    if (document || (await documents.list("world", "voxel")).length > 0) return;
    await documents.create("voxel", "world", { name: t("world.first") });
  },
  load: async (onProgress) => (await import("./load")).load(onProgress),
} satisfies GameEntry;
