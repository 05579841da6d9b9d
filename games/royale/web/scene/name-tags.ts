import { Container, Sprite, Text, Texture } from "pixi.js";
import { Life } from "#generated/royale_generated";
import type { Frame, MatchInfo } from "../client";
import { outline, textStyle } from "./art";
import type { Renderer } from "./renderer";
import { ViewList } from "./view-list";

type Player = Frame["hud"]["everybody"][number] & { place: number };

const barWidth = 80;

class Tag extends Container {
  readonly text = new Text({ anchor: { x: 0.5, y: 0 }, y: 12, style: textStyle(26, 0xffffff, 6) });
  readonly health = new Sprite({ texture: Texture.WHITE, x: -barWidth / 2, y: 2, height: 7, tint: 0x8ef0a0 });

  constructor() {
    super();
    const groove = {
      texture: Texture.WHITE,
      x: -barWidth / 2 - 2,
      width: barWidth + 4,
      height: 11,
      tint: outline,
    };
    this.addChild(new Sprite(groove), this.health, this.text);
  }
}

/** In a replay, the name and health of everybody on the screen. */
export class NameTags extends ViewList<Player, Tag> {
  constructor(
    private readonly renderer: Renderer,
    private readonly matchInfo: MatchInfo,
  ) {
    super(
      ({ place }) => place,
      () => new Tag(),
    );
  }

  update({ hud }: Frame): void {
    const { camera } = this.renderer;
    const players = hud.everybody.map((player, place) => ({ ...player, place }));
    this.show(
      players.filter(({ at, life }) => life !== Life.Dead && camera.sees(at, 0)),
      (tag, { name, at, health }) => {
        tag.text.text = name;
        tag.health.width = barWidth * health;
        tag.position.set(at.x, at.y + 1.6 * this.matchInfo.bodyRadius);
        tag.scale.set(Math.min(0.5 / camera.scale, 2.4));
      },
    );
  }
}
