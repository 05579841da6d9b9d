import { ease } from "#web/engine/drawing";
import { type Frame, type MatchInfo, weaponId } from "../client";
import { cloudOverhang } from "./art";
import type { Painter } from "./painter";
import { Tracker } from "./tracker";

export class Grenades {
  private readonly tumbles = new Tracker(({ x, y }: Frame["grenades"][number]) => ({ x, y, rotation: 0 }));
  private readonly clouds = new Tracker(({ id }: Frame["smokes"][number]) => ({ rotation: id, alpha: 1 }));

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  /** Those in the air and on the ground. They tumble for as long as they move. */
  draw({ grenades }: Frame): void {
    for (const [{ x, y, weapon, burning }, tumble] of this.tumbles.follow(grenades)) {
      if (burning) {
        const size =
          (2.1 + 0.08 * Math.sin(performance.now() / 70)) * (this.matchInfo.weapons[weapon]?.blast ?? 0);
        this.painter.sprite("fire", x, y, { width: size, height: size, alpha: 0.85 });
        continue;
      }
      Object.assign(tumble, {
        x,
        y,
        rotation: tumble.rotation + Math.hypot(x - tumble.x, y - tumble.y) / 45,
      });
      // A live grenade blinks, to tell it from loot.
      const blinks = (this.matchInfo.weapons[weapon]?.blast ?? 0) > 0 && performance.now() % 300 < 150;
      const look = blinks ? { scale: 0.78, tint: "#ff7060" } : { scale: 0.62 };
      this.painter.sprite(`item-${weaponId(this.matchInfo, weapon)}`, x, y, {
        ...look,
        rotation: tumble.rotation,
      });
    }
  }

  drawSmoke({ smokes, hud }: Frame, seconds: number): void {
    for (const [{ x, y, radius, aroundEye }, cloud] of this.clouds.follow(smokes)) {
      cloud.rotation += 0.08 * seconds;
      cloud.alpha = ease(cloud.alpha, aroundEye || hud.everybody.length > 0 ? 0.5 : 1, seconds, 0.1);
      const size = 2 * cloudOverhang * radius;
      if (size > 0) this.painter.sprite("cloud", x, y, { ...cloud, width: size, height: size });
    }
  }
}
