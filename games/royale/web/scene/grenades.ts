import { Container, type Sprite } from "pixi.js";
import { ease, noise } from "#web/engine/drawing";
import { type Frame, type MatchInfo, weaponId } from "../client";
import type { Art } from "./art";
import { ViewList } from "./view-list";

/** Grenades in the air and on the ground. They tumble for as long as they move. */
export class Grenades extends ViewList<Frame["grenades"][number], Sprite> {
  private time = 0;

  constructor(
    art: Art,
    private readonly matchInfo: MatchInfo,
  ) {
    super(
      ({ id }) => id,
      ({ x, y, weapon }) => art.sprite(`item-${weaponId(matchInfo, weapon)}`, x, y),
    );
  }

  update({ grenades }: Frame, seconds: number): void {
    this.time += seconds;
    this.show(grenades, (view, grenade) => {
      view.rotation += Math.hypot(grenade.x - view.x, grenade.y - view.y) / 45;
      view.position.copyFrom(grenade);
      // A live grenade blinks, to tell it from loot.
      const blinks = (this.matchInfo.weapons[grenade.weapon]?.blast ?? 0) > 0 && this.time % 0.3 < 0.15;
      view.scale.set(blinks ? 0.78 : 0.62);
      view.tint = blinks ? 0xff7060 : 0xffffff;
    });
  }
}

const puffsInRing = 9;

export class Smokes extends ViewList<Frame["smokes"][number], Container> {
  constructor(art: Art) {
    super(
      ({ id }) => id,
      ({ id }) => {
        // It is drawn with a radius of 1.
        const puff = (x: number, y: number, size: number): Sprite => {
          const sprite = art.sprite("smoke-puff", x, y);
          sprite.setSize(size);
          return sprite;
        };
        const ring = Array.from({ length: puffsInRing }, (_, i) => {
          const angle = (2 * Math.PI * i) / puffsInRing;
          return puff(0.64 * Math.cos(angle), 0.64 * Math.sin(angle), 0.95 + 0.2 * noise(id, i, 1));
        });
        return new Container({ children: [...ring, puff(0, 0, 1.45)] });
      },
    );
  }

  update({ smokes, hud }: Frame, seconds: number): void {
    this.show(smokes, (view, smoke) => {
      view.position.copyFrom(smoke);
      view.scale.set(smoke.radius);
      view.rotation += 0.08 * seconds;
      view.alpha = ease(view.alpha, smoke.aroundEye || hud.everybody.length > 0 ? 0.4 : 1, seconds, 0.1);
    });
  }
}
