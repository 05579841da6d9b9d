import { Container, type Sprite } from "pixi.js";
import { ease, noise } from "#web/engine/drawing";
import { type MatchInfo, weaponId } from "../client";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

/** Grenades in the air and on the ground. They tumble for as long as they move. */
export const grenades = (art: Art, matchInfo: MatchInfo): Part =>
  viewList({
    select: (frame) => frame.grenades,
    make: ({ x, y, weapon }) => art.sprite(`item-${weaponId(matchInfo, weapon)}`, x, y),
    update(view, grenade) {
      view.rotation += Math.hypot(grenade.x - view.x, grenade.y - view.y) / 45;
      view.position.copyFrom(grenade);
      // A live grenade blinks, to tell it from loot.
      const blinks = (matchInfo.weapons[grenade.weapon]?.blast ?? 0) > 0 && performance.now() % 300 < 150;
      view.scale.set(blinks ? 0.78 : 0.62);
      view.tint = blinks ? 0xff7060 : 0xffffff;
    },
  });

const puffsInRing = 9;

export const smokes = (art: Art): Part =>
  viewList({
    select: (frame) => frame.smokes,
    make({ id }) {
      // It is drawn with a radius of 1.
      const puff = (x: number, y: number, size: number): Sprite => art.sized("smoke-puff", size, x, y);
      const ring = Array.from({ length: puffsInRing }, (_, i) => {
        const angle = (2 * Math.PI * i) / puffsInRing;
        return puff(0.64 * Math.cos(angle), 0.64 * Math.sin(angle), 0.95 + 0.2 * noise(id, i, 1));
      });
      return new Container({ children: [...ring, puff(0, 0, 1.45)] });
    },
    update(view, smoke, seconds, { hud }) {
      view.position.copyFrom(smoke);
      view.scale.set(smoke.radius);
      view.rotation += 0.08 * seconds;
      view.alpha = ease(view.alpha, smoke.aroundEye || hud.everybody.length > 0 ? 0.4 : 1, seconds, 0.1);
    },
  });
