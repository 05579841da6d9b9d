#pragma once

#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// Each material is its own number, so that these hashes do not depend on the list of blocks.
inline Generator numbered_generator(const Landscape& landscape) {
  Generator::Legend legend{};
  for (std::size_t i = 0; i < legend.size(); ++i) legend[i] = static_cast<BlockId>(i);
  return {landscape, legend};
}

inline std::uint64_t hash_of(const Column& column) {
  StateHash hash;
  for (const Chunk& chunk : column) {
    for (const BlockId block : chunk.palette()) hash.add(block);
    for (const std::uint64_t word : chunk.words()) hash.add(word);
  }
  return hash.value();
}

/// Of columns at the origin, ten million blocks out, and at the edge of the world.
inline std::uint64_t terrain_hash(std::uint32_t seed) {
  const Generator generator = numbered_generator({.version = 1, .seed = seed});
  StateHash hash;
  for (const ColumnPos at :
       {ColumnPos{0, 0}, {-1, 7}, {-40, -33}, {312'500, -312'500}, {-31'250'000, 31'249'999}})
    hash.add(hash_of(generator.column(at)));
  return hash.value();
}

/// The same for version 2, and also of the spawn, a landmark, and the surface along a line to the world's
/// edge.
inline std::uint64_t second_terrain_hash(std::uint32_t seed) {
  const Generator generator = numbered_generator({.version = 2, .seed = seed});
  const v2::Relief relief(seed);
  const Stance spawn = generator.spawn();
  const BlockPos feet = spawn.feet.block();
  ColumnPos square;
  while (!v2::find_landmark(relief, seed, square)) square.x += v2::Landmark::square / chunk_side;
  const ColumnPos landmark = chunk_of(v2::find_landmark(relief, seed, square)->origin).column();

  StateHash hash;
  hash.add(feet.x, feet.y, feet.z, spawn.yaw.units);
  for (const ColumnPos at :
       {ColumnPos{0, 0}, {-40, -33}, {312'500, -312'500}, {-31'250'000, 31'249'999}, landmark})
    hash.add(hash_of(generator.column(at)));
  for (int x = -world_reach; x < world_reach; x += 2'000'000) {
    const auto [height, top, side, water, leaves, cover, tree_height] = generator.surface_at(x, -x);
    hash.add(height, top, side, water, leaves, cover, tree_height);
  }
  return hash.value();
}

}  // namespace parlor::voxel
