import { Sprite } from "pixi.js";
import { type MatchInfo, weaponId } from "../client";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

const looks: Record<string, { tint: number; length: number; width: number }> = {
  pistol: { tint: 0xfff0a0, length: 170, width: 11 },
  shotgun: { tint: 0xffe0b0, length: 140, width: 12 },
  smg: { tint: 0xfff0a0, length: 130, width: 9 },
  rifle: { tint: 0xd8ffb8, length: 250, width: 11 },
  sniper: { tint: 0xd5f0ff, length: 380, width: 14 },
};

export const tracers = (art: Art, matchInfo: MatchInfo): Part =>
  viewList({
    select: (frame) => frame.tracers,
    make: () => new Sprite({ texture: art.texture("streak"), anchor: { x: 1, y: 0.5 } }),
    update(view, tracer) {
      const look = looks[weaponId(matchInfo, tracer.weapon)];
      if (!look) return;
      view.position.copyFrom(tracer);
      view.rotation = tracer.angle;
      view.tint = look.tint;
      view.setSize(Math.min(look.length, tracer.flown + matchInfo.bodyRadius), look.width);
    },
  });
