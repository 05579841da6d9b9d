import { Container, Graphics, type Sprite } from "pixi.js";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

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
export const airdrops = (art: Art): Part =>
  viewList({
    select: (frame) => frame.airdrops.filter(({ height }) => height > 0),
    make: () => new AirdropView(art),
    update(view, { x, y, height }) {
      view.position.set(x, y);
      view.parachute.position.set(40 * height * Math.sin(14 * height), -320 * height);
      view.parachute.scale.set(0.7 + 0.9 * height);
      view.parachute.rotation = 2 * height;
      view.parachute.alpha = Math.min(0.92, 8 * (1 - height));
    },
  });
