// The meshes of far land, for a graphics card.
//
// There are no cracks, because the ground is closed on every side that can be seen. Inside a tile, a wall
// goes down to the next cell. At a tile's edge it goes to the bottom of the world, whatever level the next
// tile has. Where far land meets a column of real blocks, the seam's mesh has such a wall too.
//
// No quad is in two columns. The vertex shader drops those that are in a column of the `NearMask`, or face
// one, so a tile is not meshed again as real blocks come and go.

#pragma once

#include "voxel/client/horizon/far_land.hpp"

namespace parlor::voxel {

/// What web/scene/horizon.glsl.ts reads. `place` has, from the lowest bit:
///   x 9, z 9, y 10, side 3, lowered as water is 1
/// x and z count fours of blocks from the mesh's corner, and y counts blocks from the bottom of the world.
struct FarVertex {
  std::uint32_t place = 0;
  FarLook look;

  [[nodiscard]] BlockPos at() const {
    return {static_cast<int>(place & 511U) * summary_cell,
            static_cast<int>(place >> 18U & 1023U) + world_bottom,
            static_cast<int>(place >> 9U & 511U) * summary_cell};
  }
  [[nodiscard]] Side side() const { return static_cast<Side>(place >> 28U & 7U); }
};

/// Four vertices a quad, anticlockwise from its least corner.
using FarMesh = std::vector<FarVertex>;

FarMesh mesh_tile(const FarTile& tile);
/// The walls that face columns of real blocks. Its corner is the mask's.
FarMesh mesh_seam(const FarLand& land);

}  // namespace parlor::voxel
