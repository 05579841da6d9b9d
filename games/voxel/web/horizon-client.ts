// Calls the C++ in ../client/horizon, which chooses the tiles of far land.

import { ByteBuffer } from "flatbuffers";
import { type HorizonTile, HorizonTiles, HorizonView } from "#generated/voxel_generated";
import { qualities, quality } from "#web/engine/quality";
import type { Wasm } from "#web/engine/wasm";
import { showsHorizon } from "./preferences";

export interface HorizonExports {
  updateHorizon(detail: number, meshes: boolean): number;
  nextTileJob(): number;
  finishTileJob(): number;
}

export class HorizonClient {
  constructor(private readonly wasm: Wasm<HorizonExports>) {}

  /** Once a frame. With `meshes`, it returns what to draw if that has changed, which is valid until the next call. */
  update(meshes: boolean): HorizonView | undefined {
    const detail = showsHorizon.peek() ? 1 + qualities.indexOf(quality.peek()) : 0;
    const size = this.wasm.call.updateHorizon(detail, meshes);
    return size > 0 ? HorizonView.getRootAsHorizonView(this.wasm.readTable(size)) : undefined;
  }

  nextJob(): Uint8Array | undefined {
    const size = this.wasm.call.nextTileJob();
    return size > 0 ? this.wasm.read(size).slice() : undefined;
  }

  /** Those of a worker's tiles that are still wanted. */
  finishJob(result: Uint8Array): HorizonTile[] {
    this.wasm.write(result);
    const wanted = this.wasm.call.finishTileJob();
    const made = HorizonTiles.getRootAsHorizonTiles(new ByteBuffer(result));
    return Array.from({ length: made.tilesLength() }, (_, i) => made.tiles(i)).filter(
      (tile, i): tile is HorizonTile => tile !== null && ((wanted >> i) & 1) === 1,
    );
  }
}
