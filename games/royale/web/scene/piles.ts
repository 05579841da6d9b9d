import { Container, Sprite } from "pixi.js";
import { ItemKind } from "#generated/royale_generated";
import { ease } from "#web/engine/drawing";
import { type Frame, itemId, type MatchInfo } from "../client";
import type { Art } from "./art";
import { ViewList } from "./view-list";

type Pile = Frame["piles"][number];

/** Loot on the ground. What the interact key would take stands out. */
export class Piles extends ViewList<Pile, Container> {
  constructor(art: Art, matchInfo: MatchInfo) {
    super(
      ({ id }) => id,
      ({ x, y, item }) => {
        const kind = matchInfo.items[item]?.kind;
        const isGun = kind === ItemKind.Gun || kind === ItemKind.Melee;
        const mat = new Sprite({
          texture: art.texture("disc"),
          anchor: 0.5,
          scale: isGun ? 1.45 : 1.1,
          tint: isGun ? 0xffe9b0 : 0xffffff,
          alpha: isGun ? 0.55 : 0.3,
        });
        const icon = art.sprite(`item-${itemId(matchInfo, item)}`);
        icon.scale.set(kind === ItemKind.SupplyCrate ? 1.9 : isGun ? 1.05 : 0.72);
        return new Container({ x, y, scale: 0.6, children: [mat, icon] });
      },
    );
  }

  update({ piles, hud }: Frame, seconds: number): void {
    this.show(piles, (view, { id }) =>
      view.scale.set(ease(view.scale.x, id === hud.promptPile ? 1.25 : 1, seconds, 0.06)),
    );
  }
}
