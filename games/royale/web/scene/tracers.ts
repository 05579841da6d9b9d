import { type Frame, type MatchInfo, weaponId } from "../client";
import type { Painter } from "./painter";

const looks: Record<string, { tint: string; length: number; width: number }> = {
  pistol: { tint: "#fff0a0", length: 170, width: 11 },
  shotgun: { tint: "#ffe0b0", length: 140, width: 12 },
  smg: { tint: "#fff0a0", length: 130, width: 9 },
  rifle: { tint: "#d8ffb8", length: 250, width: 11 },
  sniper: { tint: "#d5f0ff", length: 380, width: 14 },
};

export function drawTracers(painter: Painter, { tracers }: Frame, matchInfo: MatchInfo): void {
  for (const { x, y, angle, flown, weapon } of tracers) {
    const look = looks[weaponId(matchInfo, weapon)];
    if (!look) continue;
    const width = Math.min(look.length, flown + matchInfo.bodyRadius);
    painter.sprite("streak", x, y, {
      width,
      height: look.width,
      rotation: angle,
      tint: look.tint,
      anchorX: 1,
    });
  }
}
