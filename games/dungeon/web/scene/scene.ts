import { clamp } from "#web/base/clamp";
import { palette, pixelDensity, reducedMotion } from "#web/base/preferences";
import { Camera } from "#web/engine/camera";
import type { Vector } from "#web/engine/input/device";
import type { Chart, KnownCell } from "../chart";
import { ahead, EventKind, itemIn, PropKind, sameCell, type View } from "../wire";
import { Dressing, paintBedrock } from "./dressing";
import { Effects } from "./effects";
import { Figures } from "./figures";
import { areaOf, drawGround } from "./ground";
import { Light } from "./light";
import { drawCrosses, drawDamage, drawStatus, drawZone, pixel } from "./marks";
import type { Brush, Pictures } from "./pictures";

/** About this many fit along the shorter side of a large window, and of a phone. */
const cellsShown = { large: 15, small: 11 };

/** Draws the dungeon round the hero. */
export class Scene {
  private readonly brush: Brush;
  private readonly figures: Figures;
  private readonly effects: Effects;
  private readonly light = new Light();
  private readonly bedrock = paintBedrock();
  private dressing: Dressing | undefined;
  private clock = 0;
  /** Its world unit is a cell, and its screen is the canvas's own pixels. */
  private readonly camera = new Camera({ seconds: 0.2, axes: { x: 1, y: 0 }, frequency: 70 });
  /** The camera's origin, rounded to whole pixels to keep the pixel art sharp. */
  private origin: Vector = { x: 0, y: 0 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly pictures: Pictures,
  ) {
    this.brush = canvas.getContext("2d", { alpha: false }) as Brush;
    this.figures = new Figures(pictures);
    this.effects = new Effects(pictures);
  }

  /** With `cut`, nothing carries over from the view before. */
  follow(chart: Chart, view: View, cut: boolean): void {
    if (cut) this.effects.clear();
    this.figures.follow(view, cut);
    this.effects.show(view.events, chart.stage);
    if (view.events.some(({ kind }) => kind === EventKind.Hurt)) this.camera.shake(0.07 * this.camera.scale);
  }

  cellAt({ offsetX, offsetY }: MouseEvent): Vector {
    const density = this.canvas.width / this.canvas.clientWidth;
    const { x, y } = this.camera.toWorld({ x: offsetX * density, y: offsetY * density });
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  draw(
    chart: Chart,
    view: View,
    pointed: Vector | undefined,
    spell: number | undefined,
    seconds: number,
  ): void {
    const { brush, figures } = this;
    this.clock += seconds;
    figures.advance(seconds);
    this.beginFrame(seconds);

    const cells = this.cellsOnScreen(chart);
    if (cells.length === 0) return;
    // The light hides what is unknown only within this.
    const area = areaOf(cells);
    brush.save();
    brush.beginPath();
    brush.rect(area.left, area.top, area.width, area.height);
    brush.clip();
    this.pictures.animate(reducedMotion.value ? 0 : this.clock);
    drawGround(brush, this.pictures, chart, cells, area);
    if (chart.stage.theme) this.dress(chart, cells);
    this.drawProps(view);
    brush.restore();
    const torches = cells.filter(
      ({ visible, pictures }) => visible && pictures.some((id) => this.pictures.nameOf(id).endsWith("torch")),
    );
    this.light.draw(brush, chart, cells, area, torches, figures.hero, view.hero.sight, this.clock, seconds);
    if (chart.stage.theme) this.drawBedrock();

    const studied = view.mobs.find((mob) => sameCell(mob, pointed))?.reach ?? [];
    drawZone(
      brush,
      view.threats,
      "#ff3b30",
      reducedMotion.value ? 0.3 : 0.3 + 0.08 * Math.sin(6 * this.clock),
    );
    drawZone(brush, studied, "#ffb83f", 0.2);
    if (pointed && chart.at(pointed.x, pointed.y)) drawZone(brush, [pointed], "#fff", 0.08);
    this.drawTargets(chart, view, pointed, spell);
    figures.draw(brush, chart.stage, view, this.clock);
    if (!view.ending && spell === undefined) this.drawAim(view);
    for (const mob of view.mobs) drawStatus(brush, mob, figures.headOf(chart.stage, mob));
    drawDamage(
      brush,
      studied.filter((blow) => !view.threats.some((threat) => sameCell(threat, blow))),
      "#ffd9a0",
    );
    drawDamage(brush, view.threats, "#ffb3ab");
    this.drawBeyondTheEdge(chart, view);
    this.effects.advance(seconds);
    this.effects.draw(brush);
  }

  /** Clears the canvas, and sets the brush to draw in cells, each of a whole number of pixels. */
  private beginFrame(seconds: number): void {
    const { canvas, brush, camera } = this;
    const density = pixelDensity();
    const [width, height] = [
      Math.round(canvas.clientWidth * density),
      Math.round(canvas.clientHeight * density),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const shorter = Math.min(width, height);
    camera.viewport = { x: width, y: height };
    camera.scale =
      Math.max(2, Math.round((shorter * pixel) / cellsShown[shorter < 500 * density ? "small" : "large"])) /
      pixel;
    camera.follow({ x: this.figures.hero.x + 0.5, y: this.figures.hero.y + 0.7 }, seconds);
    camera.advanceShake(seconds);
    const { x, y } = camera.origin;
    this.origin = { x: Math.round(x), y: Math.round(y) };
    brush.resetTransform();
    brush.fillStyle = "#000";
    brush.fillRect(0, 0, width, height);
    brush.setTransform(camera.scale, 0, 0, camera.scale, this.origin.x, this.origin.y);
    brush.imageSmoothingEnabled = false;
  }

  private cellsOnScreen(chart: Chart): KnownCell[] {
    const { origin, canvas } = this;
    const { scale } = this.camera;
    const cells: KnownCell[] = [];
    for (let y = Math.floor(-origin.y / scale) - 1; y * scale + origin.y < canvas.height + scale; ++y) {
      for (let x = Math.floor(-origin.x / scale) - 1; x * scale + origin.x < canvas.width + scale; ++x) {
        const cell = chart.at(x, y);
        if (cell) cells.push(cell);
      }
    }
    return cells;
  }

  private dress(chart: Chart, cells: KnownCell[]): void {
    if (this.dressing?.chart !== chart) this.dressing = new Dressing(chart, this.pictures);
    this.dressing.draw(this.brush, cells);
  }

  /** It shows wherever the light has left the picture black. */
  private drawBedrock(): void {
    const { brush, canvas, origin } = this;
    const { scale } = this.camera;
    brush.save();
    brush.resetTransform();
    brush.globalCompositeOperation = "lighten";
    const side = this.bedrock.width * pixel * scale;
    for (let y = (origin.y % side) - side; y < canvas.height; y += side)
      for (let x = (origin.x % side) - side; x < canvas.width; x += side)
        brush.drawImage(this.bedrock, x, y, side, side);
    brush.restore();
  }

  private drawProps(view: View): void {
    const { brush, pictures } = this;
    for (const { x, y, kind, picture, ownPicture } of view.props) {
      const bob = kind === PropKind.Item && !reducedMotion.value ? pixel * Math.sin(3 * this.clock + x) : 0;
      pictures.draw(brush, pictures.or(picture, ownPicture), x, y + bob);
      if (kind === PropKind.Stairs) pictures.draw(brush, pictures.named("grate"), x, y);
    }
  }

  /** The hero sees farther than a phone shows, so an enemy out there gets a badge at the edge. */
  private drawBeyondTheEdge({ stage }: Chart, view: View): void {
    const { brush, canvas, origin, pictures } = this;
    const { scale } = this.camera;
    const onScreen = (cell: number, start: number, length: number): number =>
      clamp(cell, -start / scale, (length - start) / scale - 1);
    for (const mob of view.mobs) {
      const x = onScreen(mob.x, origin.x, canvas.width);
      const y = onScreen(mob.y, origin.y, canvas.height);
      if (!mob.hostile || Math.hypot(x - mob.x, y - mob.y) < 0.6) continue;
      brush.save();
      brush.transform(0.7, 0, 0, 0.7, x + 0.5, y + 0.5);
      Object.assign(brush, { fillStyle: "#17121f", strokeStyle: palette.value.bad, lineWidth: 1.5 * pixel });
      brush.beginPath();
      brush.arc(0, 0, 0.64, 0, 2 * Math.PI);
      brush.fill();
      brush.stroke();
      pictures.draw(brush, pictures.or(mob.picture, stage.species[mob.species]?.picture ?? 0), -0.5, -0.5);
      brush.restore();
    }
  }

  /** Where the spell in that slot can go, and what it would cover round the pointer. */
  private drawTargets({ stage }: Chart, { hero }: View, pointed: Vector | undefined, slot?: number): void {
    const cells = hero.aims.find((aim) => aim.slot === slot)?.cells ?? [];
    const spell = itemIn(stage, hero, slot);
    drawZone(this.brush, cells, "#6fa8ff", 0.12, 0.4);
    if (!spell?.aimed || !pointed || !cells.some((cell) => sameCell(cell, pointed))) return;
    const covered = spell.pattern.map(({ x, y }) => ({ x: pointed.x + x, y: pointed.y + y }));
    drawZone(this.brush, covered.length > 0 ? covered : [pointed], "#8fe8f5", 0.4);
  }

  /** The crosses keep pace with the hero, and are faint until there is an enemy to strike. */
  private drawAim({ hero, mobs }: View): void {
    const { brush } = this;
    const { x, y } = ahead[hero.facing];
    brush.save();
    brush.translate(this.figures.hero.x - hero.x, this.figures.hero.y - hero.y);
    brush.globalAlpha = mobs.some(({ hostile }) => hostile) ? 1 : 0.45;
    drawCrosses(brush, hero.reach);
    brush.globalAlpha = 1;
    brush.translate(hero.x + 0.5, hero.y + 0.5);
    brush.rotate(Math.atan2(y, x));
    brush.fillStyle = "#fffc";
    brush.fill(new Path2D("M.56-.1.68 0 .56.1z"));
    brush.restore();
  }
}
