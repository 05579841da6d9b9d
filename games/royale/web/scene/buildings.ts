import { Container, Graphics, Sprite, type Texture } from "pixi.js";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import type { Frame, MatchInfo, Scenery } from "../client";
import { type Art, outline } from "./art";
import type { Renderer } from "./renderer";

type Building = Scenery["buildings"][number];
type Door = Building["doors"][number];

/** The anchor of a door leaf's sprite. */
const hinge = { x: 0.1, y: 0.5 };
const widestSwing = 1.85;

/** Two leaves that swing outward, on the outer face of the wall, where they show beside the roof. */
class DoorView extends Container {
  open = false;
  private swing = 0;
  private readonly leaves: Sprite[];

  constructor(texture: Texture, { x, y, width, outward }: Door, wall: number) {
    super({ x, y, rotation: outward - Math.PI / 2 });
    this.leaves = [1, -1].map((side) => {
      const leaf = new Sprite({ texture, anchor: hinge, x: (-side * width) / 2, y: wall / 2 });
      leaf.scale.set((side * width) / 2 / (texture.width * (1 - hinge.x)), 1.15);
      return this.addChild(leaf);
    });
  }

  update(seconds: number): void {
    this.swing = ease(this.swing, this.open ? widestSwing : 0, seconds, 0.06);
    for (const leaf of this.leaves) leaf.rotation = Math.sign(leaf.scale.x) * this.swing;
  }
}

class BuildingView {
  readonly below = new Container();
  readonly above = new Container();
  readonly doors = new Map<number, DoorView>();
  readonly centre: Vector;
  readonly reach: number;
  private readonly floor: Sprite;
  private readonly walls = new Graphics();
  private readonly roof: Sprite;

  constructor(art: Art, building: Building, { buildingKinds, buildingWall }: MatchInfo) {
    const id = buildingKinds[building.kind]?.id;
    const { left, top, right, bottom } = building.roof;
    const [width, height] = [right - left, bottom - top];
    this.centre = { x: left + width / 2, y: top + height / 2 };
    this.reach = Math.max(width, height) / 2 + 3 * buildingWall;
    const laid = (name: string): Sprite => {
      const sprite = art.sprite(`${name}-${id}`, this.centre.x, this.centre.y);
      sprite.angle = 90 * building.turns;
      sprite.setSize(building.turns % 2 === 0 ? { width, height } : { width: height, height: width });
      return sprite;
    };
    this.floor = laid("floor");
    this.roof = laid("roof");
    this.drawWalls(building, id === "bunker" ? 0x9aa19e : 0xe6d3ae);

    const shadow = art.boxShadow(this.centre.x + 14, this.centre.y + 22, width, height, 0.28);
    this.below.addChild(shadow, this.floor);
    this.above.addChild(this.walls, this.roof);
    for (const door of building.doors) {
      const step = this.below.addChild(art.sprite("doorstep", door.x, door.y));
      step.anchor.y = -buildingWall / 2 / step.height;
      step.rotation = door.outward - Math.PI / 2;
      const leaf = art.texture(id === "bunker" ? "door-leaf-bunker" : "door-leaf");
      this.doors.set(door.prop, this.above.addChild(new DoorView(leaf, door, buildingWall)));
    }
  }

  update(onScreen: boolean, open: boolean, seconds: number): void {
    this.below.visible = this.above.visible = onScreen;
    this.roof.alpha = ease(this.roof.alpha, open ? 0 : 1, seconds, 0.06);
    this.roof.visible = this.roof.alpha > 0.01;
    this.floor.visible = this.walls.visible = this.roof.alpha < 0.99;
    for (const door of this.doors.values()) door.update(seconds);
  }

  private drawWalls({ walls }: Building, colour: number): void {
    const drawPass = (inset: number, fill: number): void => {
      for (const { left, top, right, bottom } of walls)
        this.walls.rect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
      this.walls.fill(fill);
    };
    drawPass(0, outline);
    drawPass(5, colour);
  }
}

/** Houses and bunkers. A roof fades out while the player is under it. Doors keep their last seen state. */
export class Buildings {
  readonly below = new Container();
  readonly above = new Container();
  private readonly views: BuildingView[];

  constructor(
    private readonly renderer: Renderer,
    { buildings, matchInfo }: Scenery,
  ) {
    this.views = buildings.map((building) => new BuildingView(renderer.art, building, matchInfo));
    for (const view of this.views) {
      this.below.addChild(view.below);
      this.above.addChild(view.above);
    }
  }

  update({ changedProps, openRoofs }: Frame, seconds: number): void {
    this.views.forEach((view, id) => {
      for (const prop of changedProps) {
        const door = view.doors.get(prop.id);
        if (door) door.open = prop.soundness === 0;
      }
      view.update(this.renderer.camera.sees(view.centre, view.reach), openRoofs.includes(id), seconds);
    });
  }
}
