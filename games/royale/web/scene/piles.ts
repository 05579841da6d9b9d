import { Container, Sprite } from "pixi.js";
import { ItemKind } from "#generated/royale_generated";
import { ease } from "#web/engine/drawing";
import { itemId, type MatchInfo } from "../client";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

/** Loot on the ground. What the interact key would take stands out. */
export const piles = (art: Art, matchInfo: MatchInfo): Part =>
  viewList({
    select: (frame) => frame.piles,
    make({ x, y, item }) {
      const kind = matchInfo.items[item]?.kind;
      const isGun = kind === ItemKind.Gun || kind === ItemKind.Melee;
      const look = isGun ? { scale: 1.45, tint: 0xffe9b0, alpha: 0.55 } : { scale: 1.1, alpha: 0.3 };
      const mat = new Sprite({ texture: art.texture("disc"), anchor: 0.5, ...look });
      const icon = art.sprite(`item-${itemId(matchInfo, item)}`);
      icon.scale.set(kind === ItemKind.SupplyCrate ? 1.9 : isGun ? 1.05 : 0.72);
      return new Container({ x, y, scale: 0.6, children: [mat, icon] });
    },
    update: (view, { id }, seconds, { hud }) =>
      view.scale.set(ease(view.scale.x, id === hud.promptPile ? 1.25 : 1, seconds, 0.06)),
  });
