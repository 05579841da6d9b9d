import type { Vector } from "#web/base/vector";
import { type FloorInfo, Ground, type View } from "./wire";

export interface KnownCell extends Vector {
  wall: boolean;
  /** Tile ids by layer. The array is sparse. */
  pictures: number[];
  ground: Ground;
  fire: number;
  gas: number;
  visible: boolean;
  /** From 0 to 1, following `visible` smoothly. */
  glow: number;
}

const bare = { ground: Ground.Plain, fire: 0, gas: 0 };

/** The cells of one floor that the hero has seen. */
export class KnownMap {
  readonly cells = new Map<number, KnownCell>();
  private visible: KnownCell[] = [];

  constructor(readonly floorInfo: FloorInfo) {}

  at(x: number, y: number): KnownCell | undefined {
    return x < 0 || x >= this.floorInfo.width ? undefined : this.cells.get(y * this.floorInfo.width + x);
  }

  reveal(view: View): void {
    for (const { x, y, wall, picture, layer } of view.cells) {
      const cell = this.at(x, y) ?? { x, y, wall, pictures: [], visible: false, glow: 0, ...bare };
      if (cell.wall !== wall) cell.pictures = [];
      Object.assign(cell, bare, { wall });
      if (picture !== 0) cell.pictures[layer] = picture;
      this.cells.set(y * this.floorInfo.width + x, cell);
    }
    for (const cell of this.visible) cell.visible = false;
    this.visible = view.visible.flatMap(({ x, y }) => this.at(x, y) ?? []);
    for (const cell of this.visible) Object.assign(cell, bare, { visible: true });
    for (const patch of view.patches) Object.assign(this.at(patch.x, patch.y) ?? {}, patch);
  }
}
