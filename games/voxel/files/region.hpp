// The desktop Cybrion's region files: an index, and then a record for each stored chunk of a cube of 32 x 32
// x 32.

#pragma once

#include <optional>
#include <string>

#include "voxel/files/jbt.hpp"
#include "voxel/shared/space.hpp"

namespace parlor::voxel {

struct RegionPos {
  int x = 0;
  int y = 0;
  int z = 0;

  static constexpr RegionPos of(ChunkPos chunk) { return {chunk.x >> 5, chunk.y >> 5, chunk.z >> 5}; }
  /// Nothing unless it is exactly what `file_name` gives.
  static std::optional<RegionPos> named(std::string_view file_name);
  [[nodiscard]] std::string file_name() const;
  friend constexpr auto operator<=>(RegionPos, RegionPos) = default;
};

struct RegionEntry {
  ChunkPos at;
  std::optional<jbt::Record> record;  ///< Nothing if the index leads to none of its own.
};

/// The records point into `file`. It throws `Damage` if the index as a whole cannot be read.
std::vector<RegionEntry> read_region(RegionPos region, Bytes file);
/// From the record of each chunk. They must all be in one region.
Buffer write_region(const std::map<ChunkPos, Buffer>& records);

}  // namespace parlor::voxel
