import { Container, Sprite, Text, Texture } from "pixi.js";
import { Life } from "#generated/royale_generated";
import type { MatchInfo } from "../client";
import { outline, textStyle } from "./art";
import type { Renderer } from "./renderer";
import { type Part, viewList } from "./view-list";

const barWidth = 80;

class Tag extends Container {
  readonly text = new Text({ anchor: { x: 0.5, y: 0 }, y: 12, style: textStyle(26, 0xffffff, 6) });
  readonly health = new Sprite({ texture: Texture.WHITE, x: -barWidth / 2, y: 2, height: 7, tint: 0x8ef0a0 });

  constructor() {
    super();
    const groove = new Sprite({ texture: Texture.WHITE, x: -barWidth / 2 - 2, tint: outline });
    groove.setSize(barWidth + 4, 11);
    this.addChild(groove, this.health, this.text);
  }
}

/** In a replay, the name and health of everybody on the screen. */
export const nameTags = ({ camera }: Renderer, { bodyRadius }: MatchInfo): Part =>
  viewList({
    select: ({ hud }) =>
      hud.everybody
        .map((player, id) => ({ ...player, id }))
        .filter(({ at, life }) => life !== Life.Dead && camera.sees(at, 0)),
    make: () => new Tag(),
    update(tag, { name, at, health }) {
      tag.text.text = name;
      tag.health.width = barWidth * health;
      tag.position.set(at.x, at.y + 1.6 * bodyRadius);
      tag.scale.set(Math.min(0.5 / camera.scale, 2.4));
    },
  });
