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

}  // namespace parlor::voxel
