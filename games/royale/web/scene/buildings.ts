import type { Vector } from "#web/base/vector";
import { type Context2D, ease } from "#web/engine/drawing";
import { baseOf } from "#web/engine/looks";
import type { Frame, MatchInfo, Rect, Scenery } from "../client";
import { outline, shade } from "./art";
import type { Painter, StampLook } from "./painter";
import { touches } from "./tile-cache";
import { polygon } from "./visibility";

type Building = Scenery["buildings"][number];

/** How far along a door leaf's picture its hinge is. */
const hinge = 0.1;
const widestSwing = 1.85;
/** How far a landmark's yard reaches beyond its roof. */
const yardWidth = 300;

class BuildingView {
  private readonly id: string | undefined;
  private readonly centre: Vector;
  /** Of its floor and its roof. */
  private readonly look: StampLook;
  private readonly wall: number;
  private readonly isArmoured: boolean;
  private readonly doors: (Building["doors"][number] & { open: boolean; swing: number })[];
  private roofAlpha = 1;

  constructor(
    private readonly painter: Painter,
    private readonly building: Building,
    { buildingKinds, buildingWall }: MatchInfo,
  ) {
    const { left, top, right, bottom } = building.roof;
    const [width, height] = [right - left, bottom - top];
    this.id = buildingKinds[building.kind]?.id;
    this.centre = { x: left + width / 2, y: top + height / 2 };
    const size = building.turns % 2 === 0 ? { width, height } : { width: height, height: width };
    this.look = { ...size, rotation: (building.turns * Math.PI) / 2 };
    this.wall = buildingWall;
    this.isArmoured = ["bunker", "vault"].includes(baseOf("buildings", this.id));
    this.doors = building.doors.map((door) => ({ ...door, open: false, swing: 0 }));
  }

  paintYard(ctx: Context2D, area: Rect): void {
    if (!touches(this.building.roof, area, yardWidth)) return;
    const size = { width: this.look.width + 2 * yardWidth, height: this.look.height + 2 * yardWidth };
    this.painter.art.draw(ctx, ctx.getTransform().a, `yard-${this.id}`, this.centre.x, this.centre.y, {
      ...this.look,
      ...size,
    });
  }

  paintFloor(ctx: Context2D, area: Rect): void {
    const { roof } = this.building;
    if (!touches(roof, area, 6 * this.wall)) return;
    const { art } = this.painter;
    const resolution = ctx.getTransform().a;
    ctx.fillStyle = `${shade}47`;
    ctx.fillRect(roof.left + 14, roof.top + 22, roof.right - roof.left, roof.bottom - roof.top);
    art.draw(ctx, resolution, `floor-${this.id}`, this.centre.x, this.centre.y, this.look);
    for (const { x, y, outward } of this.doors) {
      const [stepX, stepY] = [
        x + (this.wall / 2) * Math.cos(outward),
        y + (this.wall / 2) * Math.sin(outward),
      ];
      art.draw(ctx, resolution, "doorstep", stepX, stepY, { anchorY: 0, rotation: outward - Math.PI / 2 });
    }
  }

  draw(
    changedProps: Frame["changedProps"],
    isEntered: boolean,
    peek: Vector[] | undefined,
    seconds: number,
  ): void {
    this.roofAlpha = ease(this.roofAlpha, isEntered ? 0 : 1, seconds, 0.06);
    for (const door of this.doors) {
      for (const { id, soundness } of changedProps) if (id === door.prop) door.open = soundness === 0;
      door.swing = ease(door.swing, door.open ? widestSwing : 0, seconds, 0.06);
    }
    const reach = Math.max(this.look.width, this.look.height) / 2 + 3 * this.wall;
    if (!this.painter.camera.sees(this.centre, reach)) return;
    const alpha = this.roofAlpha < 0.99 ? this.roofAlpha : 1;
    if (alpha < 1) this.drawWalls();
    if (alpha > 0.01) this.drawRoof(alpha, peek);
    for (const window of this.building.windows) this.drawOpening(window, "#a8e0f58c");
    if (alpha === 1 && !peek) for (const gap of this.building.gaps) this.drawOpening(gap, "#22201cd9");
    for (const door of this.doors) this.drawDoor(door);
  }

  /** With a hole where the player sees in. */
  private drawRoof(alpha: number, peek: Vector[] | undefined): void {
    const { ctx } = this.painter;
    ctx.save();
    if (peek) {
      const rest = this.painter.surroundings();
      rest.addPath(polygon(peek));
      ctx.clip(rest, "evenodd");
    }
    this.painter.stamp(`roof-${this.id}`, this.centre, { ...this.look, alpha });
    ctx.restore();
  }

  private drawOpening({ left, top, right, bottom }: Rect, colour: string): void {
    const { ctx } = this.painter;
    const [x, y] = right - left > bottom - top ? [0, 8] : [8, 0];
    const box = [left + x, top + y, right - left - 2 * x, bottom - top - 2 * y] as const;
    Object.assign(ctx, { fillStyle: colour, strokeStyle: outline, lineWidth: 4 });
    ctx.fillRect(...box);
    ctx.strokeRect(...box);
  }

  private drawWalls(): void {
    const { ctx } = this.painter;
    const drawPass = (inset: number, colour: string): void => {
      ctx.fillStyle = colour;
      for (const { left, top, right, bottom } of this.building.walls)
        ctx.fillRect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
    };
    drawPass(0, outline);
    drawPass(5, this.isArmoured ? "#9aa19e" : "#e6d3ae");
  }

  /** Two leaves that swing outward, on the outer face of the wall, where they show beside the roof. */
  private drawDoor({ x, y, width, outward, swing }: BuildingView["doors"][number]): void {
    const { ctx } = this.painter;
    const leaf = this.isArmoured ? "door-leaf-bunker" : "door-leaf";
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(outward - Math.PI / 2);
    for (const side of [1, -1]) {
      const look = {
        scale: 1.15,
        width: (side * width) / 2 / (1 - hinge),
        anchorX: hinge,
        rotation: side * swing,
      };
      this.painter.sprite(leaf, (-side * width) / 2, this.wall / 2, look);
    }
    ctx.restore();
  }
}

/** A roof fades out while the player is under it. Doors keep their last seen state. */
export class Buildings {
  private readonly views: BuildingView[];

  constructor(painter: Painter, { buildings, matchInfo }: Scenery) {
    this.views = buildings.map((building) => new BuildingView(painter, building, matchInfo));
  }

  paintFloors(ctx: Context2D, area: Rect): void {
    for (const view of this.views) view.paintYard(ctx, area);
    for (const view of this.views) view.paintFloor(ctx, area);
  }

  /** Walls, roofs and doors. */
  draw({ changedProps, openRoofs, peeks }: Frame, seconds: number): void {
    for (const [id, view] of this.views.entries())
      view.draw(
        changedProps,
        openRoofs.includes(id),
        peeks.find(({ building }) => building === id)?.outline,
        seconds,
      );
  }
}
