import { ShotLook } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import type { Frame, MatchInfo, Weapon } from "../client";
import type { Painter } from "./painter";

const missiles: Partial<Record<ShotLook, string>> = {
  [ShotLook.Bolt]: "shot-bolt",
  [ShotLook.Shell]: "shot-shell",
  [ShotLook.Rocket]: "shot-rocket",
};

function tintOf({ shot, range, pellets }: Weapon): string {
  if (shot === ShotLook.Beam) return "#d9a0ff";
  if (pellets > 1) return "#ffe0b0";
  return range > 1100 ? "#d5f0ff" : range > 700 ? "#d8ffb8" : "#fff0a0";
}

export function drawTracers(painter: Painter, { tracers }: Frame, matchInfo: MatchInfo): void {
  for (const { x, y, angle, flown, weapon } of tracers) {
    const gun = matchInfo.weapons[weapon];
    if (!gun || gun.magazine === 0) continue;
    const missile = missiles[gun.shot];
    if (missile) {
      painter.sprite(missile, x, y, { rotation: angle, anchorX: 1, scale: 1.2 });
    } else if (gun.shot === ShotLook.Flame) {
      painter.sprite("fire", x, y, { scale: 0.12 + (0.45 * flown) / gun.range, alpha: 0.85 });
    } else {
      const length = clamp(gun.range / 4, 130, 380) * gun.velocity;
      painter.sprite("streak", x, y, {
        width: Math.min(length, flown + matchInfo.bodyRadius),
        height: Math.round(clamp(8 + gun.damage / 5, 9, 22)),
        rotation: angle,
        tint: tintOf(gun),
        anchorX: 1,
      });
    }
  }
}
