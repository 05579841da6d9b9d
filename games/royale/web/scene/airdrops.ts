import { Container, Graphics, type Sprite } from "pixi.js";
import type { Frame } from "../client";
import type { Art } from "./art";
import { ViewList } from "./view-list";

class AirdropView extends Container {
  readonly parachute: Sprite;

  constructor(art: Art) {
    super();
    const target = new Graphics().circle(0, 0, 90).stroke({ color: 0xff5a3c, width: 8, alpha: 0.8 });
    this.parachute = art.sprite("parachute");
    this.addChild(art.shadow(80, 0), target, this.parachute);
  }
}

/** A supply crate on its way down. Once it has landed it is loot. */
export class Airdrops extends ViewList<Frame["airdrops"][number], AirdropView> {
  constructor(art: Art) {
    super(
      (_, index) => index,
      () => new AirdropView(art),
    );
  }

  update({ airdrops }: Frame): void {
    this.show(
      airdrops.filter(({ height }) => height > 0),
      (view, { x, y, height }) => {
        view.position.set(x, y);
        view.parachute.position.set(40 * height * Math.sin(14 * height), -320 * height);
        view.parachute.scale.set(0.7 + 0.9 * height);
        view.parachute.rotation = 2 * height;
        view.parachute.alpha = Math.min(0.92, 8 * (1 - height));
      },
    );
  }
}
