#pragma once

#include <optional>

#include "core/bytes.hpp"
#include "voxel/client/horizon/tile.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// All that a worker needs to make a tile.
struct TileOrder {
  std::uint32_t id = 0;
  TilePos at;
  FarBuilds builds;  ///< Those in the tile.
};

void encode_orders(const std::vector<TileOrder>& orders, Buffer& out);
std::optional<std::vector<TileOrder>> decode_orders(Bytes message);

/// It asks the generator about one place for each cell, and makes no chunks.
FarTile make_tile(const TileOrder& order, const Generator& generator, const Blocks& blocks);

}  // namespace parlor::voxel
