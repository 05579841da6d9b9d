import type { Vector } from "#web/base/vector";
import { paint } from "#web/engine/drawing";
import { Surface } from "#web/engine/surface";
import type { Frame } from "../client";
import { hasBegun, type Roster } from "../roster";
import { isPortrait } from "../screen";
import { Actor } from "./actor";
import type { Art } from "./art";
import { cell, FieldCamera } from "./camera";
import { Effects } from "./effects";
import { drawGround } from "./ground";
import { drawMissiles, drawPointer, drawReticle, drawSelection, drawWarnings } from "./marks";
import { Painter, shifted } from "./painter";

/** The pick radius around a unit. A thumb is wider than a cell. */
const clickReach = 1.4 * cell;

const vanishingDust = { picture: "fx-dust", count: 6, size: 0.7, motion: "swirl" } as const;

/** Draws the fight, over a picture of the ground that is painted again only when the layout changes. */
export class Scene {
  readonly camera = new FieldCamera();
  private readonly effects: Effects;
  private readonly surface: Surface;
  private ground: HTMLCanvasElement | undefined;
  private readonly painter: Painter;
  private actors: Actor[] = [];
  private layoutKey = "";
  private steering = { unit: -1, age: 0 };
  private clock = 0;

  constructor(
    readonly container: HTMLElement,
    private readonly art: Art,
  ) {
    this.surface = new Surface(container.appendChild(document.createElement("canvas")));
    this.painter = new Painter(this.surface.ctx, art);
    this.effects = new Effects(this.camera, this.painter);
  }

  cut(): void {
    this.actors = [];
    this.effects.clear();
  }

  /** From field cells to page pixels. */
  onPage(place: Vector): Vector {
    return this.sceneToPage(this.camera.toScene(place));
  }

  /** The standing unit nearest to a point on the page, if any is near. */
  unitAt(point: Vector): number | undefined {
    const gap = ({ chest }: Actor): number => {
      const { x, y } = this.sceneToPage(chest);
      return Math.hypot(x - point.x, y - point.y) / this.camera.scale;
    };
    const near = this.actors.filter((actor) => actor.standing && gap(actor) < clickReach);
    return near.sort((a, b) => gap(a) - gap(b))[0]?.unit;
  }

  draw(frame: Frame, roster: Roster, seconds: number): void {
    this.fit(frame, roster);
    this.update(frame, roster, seconds);
    const { painter, camera, effects } = this;
    const backToFront = [...this.actors].sort((a, b) => a.at.y - b.at.y);
    const selections = (frame.winner < 0 ? frame.camps : []).flatMap(({ steered, target }, side) => {
      const actor = this.actors[steered];
      return actor ? [{ actor, target: this.actors[target], own: side === frame.side }] : [];
    });

    if (this.ground) painter.ctx.drawImage(this.ground, 0, 0);
    this.prepare(painter, camera.origin);
    for (const actor of backToFront) actor.drawGround(painter);
    drawWarnings(painter, frame, roster, camera);
    effects.ground.draw(painter.ctx);
    for (const { actor, target } of selections)
      drawSelection(painter, actor, target, hasBegun(frame) ? frame.unitPanel?.range : undefined);
    for (const actor of backToFront) actor.drawBody(painter);
    effects.air.draw(painter.ctx);
    // Not before the fight: every bar is full, and would hide the face below it.
    if (frame.seconds > 0) for (const actor of backToFront) actor.drawBar(painter);
    drawMissiles(painter, frame, roster, camera);
    effects.text.draw(painter.ctx);
    for (const { actor, target, own } of selections) {
      if (target?.standing) drawReticle(painter, target, this.clock);
      drawPointer(painter, actor, own ? this.steering.age : 1 + this.clock, own);
    }
  }

  private update(frame: Frame, roster: Roster, seconds: number): void {
    this.clock += seconds;
    const unit = frame.camps[frame.side]?.steered ?? -1;
    this.steering = { unit, age: unit === this.steering.unit ? this.steering.age + seconds : 0 };
    this.actors = frame.figures.map((figure, number) => {
      const actor = this.actors[number] ?? new Actor(number, figure, roster);
      const wasStanding = actor.standing;
      const { chest } = actor;
      actor.update(figure, this.camera, seconds);
      // The unit has vanished or reappeared.
      if (frame.seconds > 0 && wasStanding !== actor.standing)
        this.effects.puff(wasStanding ? chest : actor.chest, vanishingDust);
      return actor;
    });
    for (const event of frame.events) {
      const subject = this.actors[event.unit] as Actor;
      for (const actor of new Set([subject, this.actors[event.by]])) actor?.react(event, subject);
    }
    this.effects.update(frame, roster, seconds);
  }

  /** In portrait, the player's side is at the bottom. */
  private fit(frame: Frame, { matchInfo }: Roster): void {
    this.surface.beginFrame();
    const { size: box, density, ctx } = this.surface;
    const turn = !isPortrait.peek() ? 0 : frame.side === 1 ? 1 : -1;
    const preparing = hasBegun(frame) ? undefined : frame.side;
    const layoutKey = [box.x, box.y, density, turn, preparing].join();
    if (layoutKey === this.layoutKey) return;
    this.layoutKey = layoutKey;
    this.camera.fitField(box, { x: matchInfo.columns, y: matchInfo.rows }, turn);
    const paintGround = (brush: CanvasRenderingContext2D): void => {
      brush.fillStyle = getComputedStyle(this.container).getPropertyValue("--room");
      brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
      const painter = new Painter(brush, this.art);
      this.prepare(painter, this.camera.toScreen({ x: 0, y: 0 }));
      drawGround(painter, this.art, this.camera, matchInfo, preparing);
    };
    this.ground = paint(ctx.canvas, 1, paintGround, { alpha: false });
  }

  private prepare({ ctx }: Painter, origin: Vector): void {
    const { density } = this.surface;
    const scale = this.camera.scale * density;
    ctx.setTransform(scale, 0, 0, scale, origin.x * density, origin.y * density);
    Object.assign(ctx, { lineJoin: "round", lineCap: "round" });
  }

  private sceneToPage(point: Vector): Vector {
    const { left, top } = this.container.getBoundingClientRect();
    return shifted(this.camera.toScreen(point), left, top);
  }
}
