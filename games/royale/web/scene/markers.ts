import { Container, Graphics, Sprite, Text } from "pixi.js";
import { Life } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import { device } from "#web/engine/input/device";
import type { Figure, Frame, Hud, MatchInfo } from "../client";
import { outline, textStyle } from "./art";
import type { Renderer } from "./renderer";
import { ViewList } from "./view-list";

type Mate = Hud["mates"][number] & { place: number };

/** In CSS px: a marker's distance from the screen's edges. One below the screen stays above the inventory. */
const margin = { side: 56, end: 44, pack: 140 };
const lineHeight = 17;

/** Overlays on the world: teammates' names, pings, emotes and the aim line. */
export class Markers {
  private readonly names = new ViewList<Mate, Text>(
    ({ place }) => place,
    ({ place }) => new Text({ anchor: 0.5, style: textStyle(28, palette.value.players[place], 7) }),
  );
  private readonly pings = new ViewList<Mate, Graphics>(
    ({ place }) => place,
    (mate) => this.pin(mate),
  );
  private readonly emotes = new ViewList<Figure, Sprite>(
    ({ id }) => id,
    () => new Sprite({ anchor: 0.5, scale: 0 }),
  );
  private readonly sightLine = new Graphics();
  readonly layer = new Container({
    children: [this.sightLine, this.pings.layer, this.names.layer, this.emotes.layer],
  });
  private time = 0;

  constructor(
    private readonly renderer: Renderer,
    private readonly matchInfo: MatchInfo,
  ) {
    for (let x = 110; x < 460; x += 38)
      this.sightLine.circle(x, 0, 4.5).fill({ color: 0xffffff, alpha: 0.85 - x / 700 });
  }

  update({ figures, hud }: Frame, seconds: number): void {
    this.time += seconds;
    const radius = this.matchInfo.bodyRadius;
    const mates = hud.mates.map((mate, place) => ({ ...mate, place }));
    const named: Text[] = [];
    this.names.show(
      mates.filter(({ own, life }) => !own && life !== Life.Dead && hud.everybody.length === 0),
      (view, mate) => {
        const at = figures.find((figure) => figure.mate === mate.place) ?? mate.at;
        view.text = mate.name;
        this.pinToScreen(view, { x: at.x, y: at.y + 2.1 * radius });
        this.stackUnder(named, view);
      },
    );
    this.pings.show(
      mates.filter(({ ping }) => ping),
      (view, { ping }) => {
        if (ping) this.pinToScreen(view, { x: ping.x, y: ping.y - 8 * Math.abs(Math.sin(5 * this.time)) });
      },
    );
    this.emotes.show(
      figures.filter(({ emote }) => emote > 0),
      (view, figure) => {
        view.texture = this.renderer.art.texture(`emote-${figure.emote}`);
        view.position.set(figure.x, figure.y - 3 * radius);
        view.scale.set(ease(view.scale.x, 1.15, seconds, 0.06));
      },
    );

    // A stick has no pointer to show where it aims.
    const own = figures.find((figure) => figure.own);
    this.sightLine.visible =
      device.peek() !== "keyboard" &&
      !hud.watching &&
      own !== undefined &&
      !own.knocked &&
      (this.matchInfo.weapons[own.weapon]?.magazine ?? 0) > 0;
    if (own) this.sightLine.updateTransform({ x: own.x, y: own.y, rotation: own.aim });
  }

  /** Keeps a marker at a constant screen size, and clamps it to the screen's edges. */
  private pinToScreen(view: Container, place: Vector): void {
    const { camera } = this.renderer;
    const { x, y } = camera.toScreen(place);
    view.position.copyFrom(
      camera.toWorld({
        x: clamp(x, margin.side, innerWidth - margin.side),
        y: clamp(y, margin.end, innerHeight - (y > innerHeight ? margin.pack : margin.end)),
      }),
    );
    view.scale.set(0.5 / camera.scale);
  }

  /** Moves a name down until it overlaps none of `others`, and adds it to them. */
  private stackUnder(others: Text[], name: Text): void {
    const line = lineHeight / this.renderer.camera.scale;
    for (const other of others.sort((a, b) => a.y - b.y)) {
      const beside = Math.abs(other.x - name.x) >= (other.width + name.width) / 2;
      if (!beside && Math.abs(other.y - name.y) < line) name.y = other.y + line;
    }
    others.push(name);
  }

  private pin({ place }: Mate): Graphics {
    const pin = new Graphics().moveTo(0, 0).bezierCurveTo(-64, -78, 64, -78, 0, 0).closePath();
    return pin
      .fill(palette.value.players[place])
      .stroke({ color: outline, width: 5, join: "round" })
      .circle(0, -38, 7)
      .fill(outline);
  }
}
