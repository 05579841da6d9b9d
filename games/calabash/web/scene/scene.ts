import { EventKind, Goal } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import { paint } from "#web/engine/drawing";
import { Surface } from "#web/engine/surface";
import type { Frame } from "../client";
import { hasBegun, type Roster } from "../roster";
import { isPortrait } from "../screen";
import { Actor } from "./actor";
import { type Art, gold, red, sideColours } from "./art";
import { cell, FieldCamera } from "./camera";
import { Effects } from "./effects";
import { drawGround } from "./ground";
import {
  drawAim,
  drawMissiles,
  drawOffScreen,
  drawPointer,
  drawReticle,
  drawSelection,
  drawThreat,
  drawWarnings,
} from "./marks";
import { Numbers } from "./numbers";
import { lerp, Painter, shifted } from "./painter";
import { drawPlaces, propsOf } from "./props";
import { SkillArea } from "./skill-area";

/** The pick radius around a unit. A thumb is wider than a cell. */
const clickReach = 1.4 * cell;

const threatSeconds = 1.2;
/** How far the camera leans from the steered unit toward the fight. */
const lookAhead = 0.35;

const vanishingDust = { picture: "fx-dust", count: 6, size: 0.7, motion: "swirl" } as const;

/** Draws the fight, over a picture of the ground that is painted again only when the layout changes. */
export class Scene {
  readonly camera = new FieldCamera();
  private readonly effects: Effects;
  private readonly numbers = new Numbers();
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
    this.numbers.clear();
  }

  /** From field cells to page pixels. */
  onPage(place: Vector): Vector {
    return this.sceneToPage(this.camera.toScene(place));
  }

  onField(onPage: Vector): Vector {
    const { left, top } = this.container.getBoundingClientRect();
    return this.camera.toField(this.camera.toWorld(shifted(onPage, -left, -top)));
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
    const isNewLayout = this.fit(frame, roster);
    this.update(frame, roster, seconds);
    this.follow(frame, isNewLayout ? Number.POSITIVE_INFINITY : seconds);
    const { painter, camera, effects, actors } = this;
    const own = frame.camps[frame.side];
    const selections = (frame.winner < 0 ? frame.camps : []).flatMap(({ steered, target }, side) => {
      const actor = actors[steered];
      const isShown = actor?.standing && (side === frame.side || roster.isDuel);
      return isShown ? [{ actor, target: actors[target], own: side === frame.side }] : [];
    });

    this.drawGround();
    drawPlaces(painter, frame, roster, camera);
    for (const actor of actors) actor.drawGround(painter);
    drawWarnings(painter, frame, roster, camera);
    effects.ground.draw(painter.ctx);
    for (const { actor, target } of selections)
      drawSelection(
        painter,
        actor,
        target,
        hasBegun(frame) && !frame.aim ? frame.unitPanel?.range : undefined,
      );
    drawAim(painter, frame, camera);
    for (const body of [...propsOf(frame, roster, camera), ...actors].sort((a, b) => a.at.y - b.at.y))
      body.drawBody(painter);
    effects.air.draw(painter.ctx);
    // Not before the fight: every bar is full, and would hide the face below it.
    for (const actor of frame.seconds > 0 ? actors : [])
      actor.drawBar(painter, !roster.scenario || actor.unit === own?.steered || actor.unit === own?.target);
    drawMissiles(painter, frame, roster, camera);
    const dangers = frame.warnings.filter(
      ({ hostile, caster }) => hostile && roster.sideOf(caster) !== frame.side,
    );
    const areas = dangers.map(({ zone }) => new SkillArea(zone, camera));
    this.numbers.draw(painter, actors, own?.steered ?? -1, areas);
    effects.drawText(areas);
    this.drawLabels(frame, roster);
    for (const { actor, target, own: isOwn } of selections) {
      if (target?.standing) drawReticle(painter, target, this.clock);
      drawPointer(painter, actor, isOwn ? this.steering.age : 1 + this.clock, isOwn);
    }
  }

  /** People's names, the foes that attack the player, and arrows to what is out of view. */
  private drawLabels(frame: Frame, roster: Roster): void {
    const { painter, camera } = this;
    for (const { name, steered, side, isMe } of roster.isDuel ? [] : frame.people) {
      const actor = this.actors[steered];
      const short = [...name].slice(0, 10).join("");
      if (actor?.standing && !isMe)
        painter.drawText(short, shifted(actor.feet, 0, 16), 11, sideColours.value[side] ?? gold);
    }
    for (const actor of this.actors) {
      if (!actor.standing || actor.side === frame.side) continue;
      if (actor.threat > 0) drawThreat(painter, actor);
      drawOffScreen(
        painter,
        actor.at,
        actor.threat > 0 ? red : (sideColours.value[actor.side] ?? red),
        11,
        camera,
      );
    }
    if (roster.goal !== Goal.Rout)
      drawOffScreen(painter, camera.toScene(frame.objective.at), gold, 18, camera);
  }

  private follow({ camps, side }: Frame, seconds: number): void {
    const own = this.actors[camps[side]?.steered ?? -1];
    const foes = this.actors.filter((actor) => actor.standing && actor.side !== side);
    const mean = (axis: keyof Vector): number =>
      foes.reduce((sum, { at }) => sum + at[axis], 0) / (foes.length || 1);
    const fight = { x: mean("x"), y: mean("y") };
    // The steered unit stays well inside the view, however far away the fight is.
    const reach = Math.min(this.camera.viewport.x, this.camera.viewport.y) / 4 / this.camera.scale;
    const gap = own ? Math.hypot(fight.x - own.at.x, fight.y - own.at.y) : 0;
    this.camera.moveToward(
      own ? lerp(own.at, fight, Math.min(lookAhead, reach / (gap || 1))) : fight,
      seconds,
    );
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
      const warning = frame.warnings.find(({ caster }) => caster === number);
      actor.windUp = warning?.progress ?? 0;
      if (warning?.coversMe) actor.threat = threatSeconds;
      // The unit has vanished or reappeared.
      if (frame.seconds > 0 && wasStanding !== actor.standing)
        this.effects.puff(wasStanding ? chest : actor.chest, vanishingDust);
      return actor;
    });
    for (const event of frame.events) {
      const subject = this.actors[event.unit] as Actor;
      for (const actor of new Set([subject, this.actors[event.by]])) actor?.react(event, subject);
      const shooter = event.kind === EventKind.Shot && event.unit === unit && this.actors[event.by];
      if (shooter) shooter.threat = threatSeconds;
    }
    this.effects.update(frame, roster, seconds);
    this.numbers.update(frame, seconds);
  }

  /** In portrait, the player's side is at the bottom. True if the layout has changed. */
  private fit(frame: Frame, { matchInfo, scenario }: Roster): boolean {
    this.surface.beginFrame();
    const { camera } = this;
    const { size: box, density } = this.surface;
    const turn = !isPortrait.peek() ? 0 : frame.side === 1 ? 1 : -1;
    const preparing = hasBegun(frame) ? undefined : frame.side;
    const follows = scenario !== null && frame.side >= 0 && hasBegun(frame);
    const layoutKey = [box.x, box.y, density, turn, preparing, follows].join();
    if (layoutKey === this.layoutKey) return false;
    this.layoutKey = layoutKey;
    camera.fitField(box, { x: matchInfo.columns, y: matchInfo.rows }, turn);
    if (follows) camera.closeIn();
    const half = { x: camera.extent.x * camera.scale, y: camera.extent.y * camera.scale };
    const paintGround = (brush: CanvasRenderingContext2D): void => {
      brush.fillStyle = getComputedStyle(this.container).getPropertyValue("--room");
      brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
      const painter = new Painter(brush, this.art);
      this.prepare(painter, half);
      drawGround(painter, this.art, camera, matchInfo, frame.tiles, preparing);
    };
    const size = { width: Math.ceil(2 * half.x * density) + 1, height: Math.ceil(2 * half.y * density) + 1 };
    this.ground = paint(size, 1, paintGround, { alpha: false });
    return true;
  }

  /** On whole pixels, which is much quicker in software. It leaves the painter in scene units. */
  private drawGround(): void {
    const { camera, painter, ground, surface } = this;
    const { x, y } = camera.toScreen({ x: -camera.extent.x, y: -camera.extent.y });
    if (ground)
      painter.ctx.drawImage(ground, Math.round(x * surface.density), Math.round(y * surface.density));
    this.prepare(painter, camera.origin);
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
