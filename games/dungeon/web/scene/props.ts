import { type FloorInfo, PropKind, type View } from "../wire";
import { drawLabel, pixel } from "./marks";
import type { Context2D, Pictures } from "./pictures";

/** What an item of that kind of prop is shown on, and how far above it. */
const stands: Partial<Record<PropKind, { sprite: string; lift: number }>> = {
  [PropKind.Ware]: { sprite: "rug", lift: 2 * pixel },
  [PropKind.Offer]: { sprite: "pedestal", lift: 7 * pixel },
};

export function drawProps(
  ctx: Context2D,
  pictures: Pictures,
  floorInfo: FloorInfo,
  view: View,
  clock: number,
): void {
  for (const { x, y, kind, item, picture, ownPicture } of view.props) {
    const stand = stands[kind];
    const bobs = clock > 0 && [PropKind.Item, PropKind.Offer, PropKind.Key].includes(kind);
    const lift = (stand?.lift ?? 0) - (bobs ? pixel * Math.sin(3 * clock + x) : 0);
    if (stand) pictures.draw(ctx, pictures.named(stand.sprite), x, y);
    pictures.draw(ctx, pictures.or(picture, floorInfo.items[item]?.picture || ownPicture), x, y - lift);
    if (kind === PropKind.Stairs) pictures.draw(ctx, pictures.named("grate"), x, y);
  }
}

export function drawPrices(ctx: Context2D, { props, tags, gold }: View): void {
  for (const { prop, price } of tags) {
    const cell = props[prop];
    if (cell && price > 0)
      drawLabel(
        ctx,
        String(price),
        { x: cell.x + 0.5, y: cell.y + 1.05 },
        0.34,
        price > gold ? "#b4bccc" : "#ffd84a",
      );
  }
}
