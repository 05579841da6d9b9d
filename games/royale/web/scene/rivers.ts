import { Container, Graphics, type StrokeStyle } from "pixi.js";
import type { MatchInfo } from "../client";
import type { Art } from "./art";

export function drawRivers(art: Art, { rivers, riverWidth, bridges }: MatchInfo): Container {
  const water = new Graphics();
  // All of one coat goes on before the next, so that rivers which cross run together.
  const coat = (widened: number, style: StrokeStyle): void => {
    for (const { course } of rivers)
      water
        .poly(course, false)
        .stroke({ ...style, width: riverWidth + widened, join: "round", cap: "round" });
  };
  coat(64, { color: 0xd9c48c });
  coat(16, { color: 0xd8f1f2 });
  coat(0, { texture: art.texture("ground-water"), textureSpace: "global" });

  const decks = bridges.map(({ min, max }) => {
    const deck = art.sprite("bridge", (min.x + max.x) / 2, (min.y + max.y) / 2);
    const sides = [max.x - min.x, max.y - min.y] as const;
    deck.setSize(Math.max(...sides), Math.min(...sides));
    deck.angle = sides[0] < sides[1] ? 90 : 0;
    return deck;
  });
  return new Container({ children: [water, ...decks] });
}
