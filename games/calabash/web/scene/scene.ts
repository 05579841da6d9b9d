import { pixelDensity } from "#web/base/preferences";
import type { Vector } from "#web/engine/input/device";
import type { Frame } from "../client";
import { hasBegun, type Roster } from "../roster";
import { isUpright } from "../screen";
import { Actor } from "./actor";
import type { Art } from "./art";
import { cell, FieldCamera } from "./camera";
import { Effects } from "./effects";
import { drawGround } from "./ground";
import { drawHelm, drawMissiles, drawPointer, drawReticle, drawWarnings } from "./marks";
import { Pen, shifted } from "./pen";

/** How far from a unit a click still finds it. A thumb is wider than a cell. */
const clickReach = 1.4 * cell;

/** The picture of the field: the ground on one canvas, which seldom changes, and the fight on another. */
export class Scene {
  readonly camera = new FieldCamera();
  private readonly effects: Effects;
  private readonly ground: Pen;
  private readonly pen: Pen;
  private actors: Actor[] = [];
  private framing = "";
  private steering = { unit: -1, age: 0 };
  private clock = 0;

  constructor(
    readonly holder: HTMLElement,
    private readonly art: Art,
  ) {
    const layer = (): Pen => {
      const canvas = holder.appendChild(document.createElement("canvas"));
      return new Pen(canvas.getContext("2d") as CanvasRenderingContext2D, art);
    };
    this.ground = layer();
    this.pen = layer();
    this.effects = new Effects(this.camera, this.pen);
  }

  cut(): void {
    this.actors = [];
    this.effects.clear();
  }

  /** From a place on the field to the page's pixels. */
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
    const { pen, camera, effects } = this;
    const backToFront = [...this.actors].sort((a, b) => a.at.y - b.at.y);
    const helms = (frame.winner < 0 ? frame.camps : []).flatMap(({ steered, target }, side) => {
      const actor = this.actors[steered];
      return actor ? [{ actor, target: this.actors[target], own: side === frame.side }] : [];
    });

    this.prepare(pen, camera.origin);
    for (const actor of backToFront) actor.drawGround(pen);
    drawWarnings(pen, frame, roster, camera);
    effects.ground.draw(pen.brush);
    for (const { actor, target } of helms)
      drawHelm(pen, actor, target, hasBegun(frame) ? frame.unitPanel?.range : undefined);
    for (const actor of backToFront) actor.drawBody(pen);
    effects.air.draw(pen.brush);
    // In a formation each bar would hide the face below it, and all are full.
    if (frame.seconds > 0) for (const actor of backToFront) actor.drawBar(pen);
    drawMissiles(pen, frame, roster, camera);
    effects.text.draw(pen.brush);
    for (const { actor, target, own } of helms) {
      if (target?.standing) drawReticle(pen, target, this.clock);
      drawPointer(pen, actor, own ? this.steering.age : 1 + this.clock, own);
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
      // Somebody has vanished, or come out of hiding.
      if (frame.seconds > 0 && wasStanding !== actor.standing) {
        this.effects.puff(wasStanding ? chest : actor.chest, {
          picture: "fx-dust",
          count: 6,
          size: 0.7,
          motion: "swirl",
        });
      }
      return actor;
    });
    for (const event of frame.events) {
      const subject = this.actors[event.unit] as Actor;
      for (const actor of new Set([subject, this.actors[event.by]])) actor?.react(event, subject);
    }
    this.effects.update(frame, roster, seconds);
  }

  /** On an upright screen, the player's own side is at the bottom. */
  private fit(frame: Frame, { matchInfo }: Roster): void {
    const box = { x: this.holder.clientWidth, y: this.holder.clientHeight };
    const turn = !isUpright.peek() ? 0 : frame.side === 1 ? 1 : -1;
    const preparing = hasBegun(frame) ? undefined : frame.side;
    const framing = [box.x, box.y, this.sharpness, turn, preparing].join();
    if (framing === this.framing) return;
    this.framing = framing;
    this.camera.fitField(box, { x: matchInfo.columns, y: matchInfo.rows }, turn);
    for (const { brush } of [this.ground, this.pen]) {
      Object.assign(brush.canvas, { width: box.x * this.sharpness, height: box.y * this.sharpness });
    }
    this.prepare(this.ground, this.camera.toScreen({ x: 0, y: 0 }));
    drawGround(this.ground, this.art, this.camera, matchInfo, preparing);
  }

  private get sharpness(): number {
    return pixelDensity();
  }

  private prepare({ brush }: Pen, origin: Vector): void {
    const { width, height } = brush.canvas;
    const scale = this.camera.scale * this.sharpness;
    brush.resetTransform();
    brush.clearRect(0, 0, width, height);
    brush.setTransform(scale, 0, 0, scale, origin.x * this.sharpness, origin.y * this.sharpness);
    Object.assign(brush, { lineJoin: "round", lineCap: "round" });
  }

  private sceneToPage(point: Vector): Vector {
    const { left, top } = this.holder.getBoundingClientRect();
    return shifted(this.camera.toScreen(point), left, top);
  }
}
