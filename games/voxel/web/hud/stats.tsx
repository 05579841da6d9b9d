import type { JSX } from "preact";
import { formatFixed, formatNumber } from "#web/text/catalogue";
import { t } from "../messages";
import type { HudProps } from "./hud";

const megabytes = (bytes: number): string => formatFixed(bytes / 2 ** 20, 1);

export function Stats({ loop, visit }: HudProps): JSX.Element | null {
  const readings = loop.readings.value;
  if (!readings) return null;
  const { frameMs, scriptMs, triangles } = readings;
  const { feet, columnsDrawn, columnsWaiting, editedChunks, blockBytes, aimedAt } = readings.frame.stats;
  const { chunkSide, top, bottom, seed } = visit.scenery;
  const lines = [
    t("stats.place", { x: formatFixed(feet.x, 1), y: formatFixed(feet.y, 1), z: formatFixed(feet.z, 1) }),
    t("stats.frame", {
      ms: formatFixed(frameMs, 1),
      script: formatFixed(scriptMs, 1),
      triangles: formatNumber(triangles),
    }),
    t("stats.chunks", {
      chunks: (columnsDrawn * (top - bottom)) / chunkSide,
      waiting: columnsWaiting,
      edited: editedChunks,
    }),
    t("stats.memory", { blocks: megabytes(blockBytes), meshes: megabytes(visit.scene.terrain.bytes) }),
    t("stats.seed", { seed }),
    aimedAt,
  ];
  return <p class="stats">{lines.join("\n")}</p>;
}
