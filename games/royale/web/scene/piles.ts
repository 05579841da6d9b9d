import { ItemKind, Rarity } from "#generated/royale_generated";
import { ease } from "#web/engine/drawing";
import { type Frame, itemId, type MatchInfo } from "../client";
import { rarityColours } from "../rarity";
import type { Look } from "./art";
import type { Painter } from "./painter";
import { Tracker } from "./tracker";

type Pile = Frame["piles"][number];

/** Loot on the ground. What the interact key would take stands out. */
export class Piles {
  private readonly sizes = new Tracker((_: Pile) => ({ scale: 0.6 }));

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  draw({ piles, hud }: Frame, seconds: number): void {
    for (const [pile, size] of this.sizes.follow(piles)) {
      size.scale = ease(size.scale, pile.id === hud.promptPile ? 1.25 : 1, seconds, 0.06);
      const { kind, rarity = Rarity.Common } = this.matchInfo.items[pile.item] ?? {};
      const isGun = kind === ItemKind.Gun || kind === ItemKind.Melee;
      const plain = isGun ? { tint: rarityColours[Rarity.Common], alpha: 0.55 } : { alpha: 0.3 };
      if (rarity === Rarity.Common) this.lay("disc", pile, isGun ? 1.45 : 1.1, size.scale, plain);
      else this.lay(`plate-${rarity}`, pile, isGun ? 1.55 : 1.2, size.scale);
      const scale = kind === ItemKind.SupplyCrate ? 1.9 : isGun ? 1.05 : 0.72;
      this.lay(`item-${itemId(this.matchInfo, pile.item)}`, pile, scale, size.scale);
    }
  }

  private lay(
    name: string,
    pile: Pile,
    scale: number,
    grown: number,
    look?: Pick<Look, "tint" | "alpha">,
  ): void {
    const { width = 0, height = 0 } = this.painter.art.drawings.get(name) ?? {};
    if (Math.abs(grown - 1) < 0.01)
      this.painter.stamp(name, pile, { ...look, width: scale * width, height: scale * height });
    else this.painter.sprite(name, pile.x, pile.y, { ...look, scale: scale * grown });
  }
}
