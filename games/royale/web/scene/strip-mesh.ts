import { Mesh, MeshGeometry, Texture } from "pixi.js";
import type { Vector } from "#web/base/vector";

/**
 * A triangle strip between two closed polygons, which may change every frame. Its triangles do not overlap, so it
 * blends evenly.
 */
export class StripMesh extends Mesh {
  constructor(
    private readonly maxPoints: number,
    tint = 0xffffff,
    alpha = 1,
  ) {
    const corners = 2 * (maxPoints + 1);
    const indices = new Uint32Array(6 * maxPoints).map(
      (_, i) => 2 * Math.floor(i / 6) + ([0, 1, 2, 1, 3, 2][i % 6] ?? 0),
    );
    const geometry = new MeshGeometry({
      positions: new Float32Array(2 * corners),
      uvs: new Float32Array(2 * corners),
      indices,
    });
    super({ geometry, texture: Texture.WHITE, tint, alpha });
  }

  /** `across` maps each point of the first polygon to its partner on the second. */
  span(points: Vector[], across: (point: Vector) => Vector): void {
    const { positions } = this.geometry;
    const closed = [...points.slice(0, this.maxPoints), ...points.slice(0, 1)];
    closed.forEach((point, i) => {
      const partner = across(point);
      positions.set([point.x, point.y, partner.x, partner.y], 4 * i);
    });
    // The triangles that are left over collapse onto the last edge.
    for (let i = 4 * closed.length; i < positions.length; ++i) positions[i] = positions[i - 4] ?? 0;
    this.geometry.getBuffer("aPosition").update();
  }

  override destroy(): void {
    const { geometry } = this;
    super.destroy();
    geometry.destroy(true);
  }
}

/** The point `distance` from `centre`, in the direction of `toward`. */
export function outward(centre: Vector, toward: Vector, distance: number): Vector {
  const stretch = distance / (Math.hypot(toward.x - centre.x, toward.y - centre.y) || 1);
  return { x: centre.x + (toward.x - centre.x) * stretch, y: centre.y + (toward.y - centre.y) * stretch };
}
