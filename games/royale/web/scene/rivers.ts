import { Container, Graphics, type StrokeStyle } from "pixi.js";
import type { MatchInfo } from "../client";
import type { Art } from "./art";

export function drawRivers(art: Art, { rivers, riverWidth, bridges }: MatchInfo): Container {
  const water = new Graphics();
  // Each pass draws every river, so that rivers which cross merge.
  const drawPass = (widened: number, style: StrokeStyle): void => {
    for (const { course } of rivers)
      water
        .poly(course, false)
        .stroke({ ...style, width: riverWidth + widened, join: "round", cap: "round" });
  };
  drawPass(64, { color: 0xd9c48c });
  drawPass(16, { color: 0xd8f1f2 });
  drawPass(0, { texture: art.texture("ground-water"), textureSpace: "global" });

  const decks = bridges.map(({ min, max }) => {
    const deck = art.sprite("bridge", (min.x + max.x) / 2, (min.y + max.y) / 2);
    const sides = [max.x - min.x, max.y - min.y] as const;
    deck.setSize(Math.max(...sides), Math.min(...sides));
    deck.angle = sides[0] < sides[1] ? 90 : 0;
    return deck;
  });
  return new Container({ children: [water, ...decks] });
}
