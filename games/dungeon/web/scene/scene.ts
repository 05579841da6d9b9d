import { clamp } from "#web/base/clamp";
import { palette, reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { Camera } from "#web/engine/camera";
import { Surface } from "#web/engine/surface";
import type { KnownCell, KnownMap } from "../known-map";
import { ahead, EventKind, happenedToHero, type Item, itemIn, sameCell, type View } from "../wire";
import { Actors } from "./actors";
import { Decorations, paintBedrock } from "./decorations";
import { Effects } from "./effects";
import { Framing } from "./framing";
import { areaOf, drawGround } from "./ground";
import { Light } from "./light";
import { drawCrosses, drawDamage, drawNameplate, drawStatus, drawZone, pixel } from "./marks";
import type { Context2D, Pictures } from "./pictures";
import { drawPrices, drawProps } from "./props";
import { Terrain } from "./terrain";

/** The approximate number of cells along the shorter side of a large window, and of a phone. */
const cellsShown = { large: 15, small: 11 };

/** Draws the dungeon around the hero. */
export class Scene {
  private readonly surface: Surface;
  private readonly ctx: Context2D;
  private readonly actors: Actors;
  private readonly effects: Effects;
  private readonly terrain: Terrain;
  private readonly light = new Light();
  private readonly framing = new Framing();
  private readonly bedrock = paintBedrock();
  private decorations: Decorations | undefined;
  private clock = 0;
  /** Its world unit is a cell, and its screen is the canvas's own pixels. */
  private readonly camera = new Camera({ seconds: 0.2, axes: { x: 1, y: 0 }, frequency: 70 });
  /** The camera's origin, rounded to whole pixels to keep the pixel art sharp. */
  private origin: Vector = { x: 0, y: 0 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly pictures: Pictures,
  ) {
    this.surface = new Surface(canvas);
    this.ctx = this.surface.ctx;
    this.actors = new Actors(pictures);
    this.effects = new Effects(pictures);
    this.terrain = new Terrain(pictures);
  }

  /** With `cut`, no animation carries over from the previous view. */
  follow(knownMap: KnownMap, view: View, cut: boolean): void {
    if (cut) this.effects.clear();
    this.actors.follow(view, cut);
    this.effects.show(view.events, knownMap.floorInfo);
    if (happenedToHero(view, EventKind.Hurt, EventKind.Suffered)) this.camera.shake(0.07 * this.camera.scale);
  }

  cellAt({ offsetX, offsetY }: MouseEvent): Vector {
    const { density } = this.surface;
    const { x, y } = this.camera.toWorld({ x: offsetX * density, y: offsetY * density });
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  draw(
    knownMap: KnownMap,
    view: View,
    pointedCell: Vector | undefined,
    spell: number | undefined,
    seconds: number,
  ): void {
    const { ctx, actors } = this;
    this.clock += seconds;
    actors.advance(seconds);
    const targets = view.hero.aims.find((aim) => aim.slot === spell)?.cells ?? [];
    this.beginFrame(targets, seconds);

    const cells = this.cellsOnScreen(knownMap);
    if (cells.length === 0) return;
    // Clip to the light map, which hides unexplored cells only within this area.
    const area = areaOf(cells);
    ctx.save();
    ctx.beginPath();
    ctx.rect(area.left, area.top, area.width, area.height);
    ctx.clip();
    const ambientClock = reducedMotion.value ? 0 : this.clock;
    this.pictures.animate(ambientClock);
    drawGround(ctx, this.pictures, knownMap, cells, area);
    if (knownMap.floorInfo.theme) this.decorate(knownMap, cells);
    this.terrain.drawCover(ctx, knownMap, cells);
    drawProps(ctx, this.pictures, knownMap.floorInfo, view, ambientClock);
    ctx.restore();
    const torches = cells.filter(
      ({ visible, pictures }) => visible && pictures.some((id) => this.pictures.nameOf(id).endsWith("torch")),
    );
    this.light.draw(ctx, knownMap, cells, area, torches, actors.hero, view.hero.sight, this.clock, seconds);
    if (knownMap.floorInfo.theme) this.drawBedrock();
    this.terrain.drawFireAndGas(ctx, cells, ambientClock);
    drawPrices(ctx, view);

    const hoveredReach = view.mobs.find((mob) => sameCell(mob, pointedCell))?.reach ?? [];
    drawZone(ctx, view.threats, "#ff3b30", reducedMotion.value ? 0.3 : 0.3 + 0.08 * Math.sin(6 * this.clock));
    drawZone(ctx, hoveredReach, "#ffb83f", 0.2);
    if (pointedCell && knownMap.at(pointedCell.x, pointedCell.y)) drawZone(ctx, [pointedCell], "#fff", 0.08);
    this.drawTargets(targets, itemIn(knownMap.floorInfo, view.hero, spell), pointedCell);
    actors.draw(ctx, knownMap.floorInfo, view, this.clock);
    if (!view.ending && spell === undefined) this.drawAim(view);
    for (const mob of view.mobs) drawStatus(ctx, mob, actors.headOf(knownMap.floorInfo, mob));
    for (const friend of view.friends) drawNameplate(ctx, friend, actors.placeOf(friend));
    const unthreatened = hoveredReach.filter((blow) => !view.threats.some((cell) => sameCell(cell, blow)));
    drawDamage(ctx, unthreatened, "#ffd9a0");
    drawDamage(ctx, view.threats, "#ffb3ab");
    this.drawOffscreenMarkers(knownMap, view);
    this.effects.advance(seconds);
    this.effects.draw(ctx);
  }

  /** Clears the canvas and applies the camera, at a whole number of pixels per texel. */
  private beginFrame(targets: Vector[], seconds: number): void {
    const { surface, ctx, camera } = this;
    surface.beginFrame();
    const { density } = surface;
    const { width, height } = ctx.canvas;
    const shorter = Math.min(width, height);
    camera.viewport = { x: width, y: height };
    camera.scale =
      Math.max(2, Math.round((shorter * pixel) / cellsShown[shorter < 500 * density ? "small" : "large"])) /
      pixel;
    camera.follow({ x: this.actors.hero.x + 0.5, y: this.actors.hero.y + 0.7 }, seconds);
    this.framing.apply(camera, surface, targets, seconds);
    camera.advanceShake(seconds);
    const { x, y } = camera.origin;
    this.origin = { x: Math.round(x), y: Math.round(y) };
    ctx.resetTransform();
    ctx.fillStyle = "#000";
    ctx.fillRect(0, 0, width, height);
    ctx.setTransform(camera.scale, 0, 0, camera.scale, this.origin.x, this.origin.y);
    ctx.imageSmoothingEnabled = false;
  }

  private cellsOnScreen(knownMap: KnownMap): KnownCell[] {
    const { origin } = this;
    const { canvas } = this.ctx;
    const { scale } = this.camera;
    const cells: KnownCell[] = [];
    for (let y = Math.floor(-origin.y / scale) - 1; y * scale + origin.y < canvas.height + scale; ++y) {
      for (let x = Math.floor(-origin.x / scale) - 1; x * scale + origin.x < canvas.width + scale; ++x) {
        const cell = knownMap.at(x, y);
        if (cell) cells.push(cell);
      }
    }
    return cells;
  }

  private decorate(knownMap: KnownMap, cells: KnownCell[]): void {
    if (this.decorations?.knownMap !== knownMap) this.decorations = new Decorations(knownMap, this.pictures);
    this.decorations.draw(this.ctx, cells);
  }

  /** Blended so that it shows only where the light map left black. */
  private drawBedrock(): void {
    const { ctx, origin } = this;
    const { canvas } = ctx;
    const { scale } = this.camera;
    ctx.save();
    ctx.resetTransform();
    ctx.globalCompositeOperation = "lighten";
    const side = this.bedrock.width * pixel * scale;
    for (let y = (origin.y % side) - side; y < canvas.height; y += side)
      for (let x = (origin.x % side) - side; x < canvas.width; x += side)
        ctx.drawImage(this.bedrock, x, y, side, side);
    ctx.restore();
  }

  /** The hero sees farther than a phone shows, so an enemy out there gets a badge at the edge. */
  private drawOffscreenMarkers({ floorInfo }: KnownMap, view: View): void {
    const { ctx, origin, pictures } = this;
    const { canvas } = ctx;
    const { scale } = this.camera;
    const onScreen = (cell: number, start: number, length: number): number =>
      clamp(cell, -start / scale, (length - start) / scale - 1);
    for (const mob of view.mobs) {
      const x = onScreen(mob.x, origin.x, canvas.width);
      const y = onScreen(mob.y, origin.y, canvas.height);
      if (!mob.hostile || Math.hypot(x - mob.x, y - mob.y) < 0.6) continue;
      ctx.save();
      ctx.transform(0.7, 0, 0, 0.7, x + 0.5, y + 0.5);
      Object.assign(ctx, { fillStyle: "#17121f", strokeStyle: palette.value.bad, lineWidth: 1.5 * pixel });
      ctx.beginPath();
      ctx.arc(0, 0, 0.64, 0, 2 * Math.PI);
      ctx.fill();
      ctx.stroke();
      pictures.draw(ctx, pictures.or(mob.picture, floorInfo.species[mob.species]?.picture ?? 0), -0.5, -0.5);
      ctx.restore();
    }
  }

  /** The cells that a spell can target, and its area around the pointer. */
  private drawTargets(cells: Vector[], spell: Item | undefined, pointedCell: Vector | undefined): void {
    drawZone(this.ctx, cells, "#6fa8ff", 0.12, 0.4);
    if (!spell?.aimed || !pointedCell || !cells.some((cell) => sameCell(cell, pointedCell))) return;
    const covered = spell.pattern.map(({ x, y }) => ({ x: pointedCell.x + x, y: pointedCell.y + y }));
    drawZone(this.ctx, covered.length > 0 ? covered : [pointedCell], "#8fe8f5", 0.4);
  }

  /** The reach markers move with the hero, and are faint until an enemy is in sight. */
  private drawAim({ hero, mobs }: View): void {
    const { ctx } = this;
    const { x, y } = ahead[hero.facing];
    ctx.save();
    ctx.translate(this.actors.hero.x - hero.x, this.actors.hero.y - hero.y);
    ctx.globalAlpha = mobs.some(({ hostile }) => hostile) ? 1 : 0.45;
    drawCrosses(ctx, hero.reach);
    ctx.globalAlpha = 1;
    ctx.translate(hero.x + 0.5, hero.y + 0.5);
    ctx.rotate(Math.atan2(y, x));
    ctx.fillStyle = "#fffc";
    ctx.fill(new Path2D("M.56-.1.68 0 .56.1z"));
    ctx.restore();
  }
}
