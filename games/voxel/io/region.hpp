// The desktop Cybrion's region files: an index, and then a record for each stored chunk of a cube of 32 x 32
// x 32.

#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "engine/folder.hpp"
#include "voxel/io/jbt.hpp"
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

/// Visits each entry, in the order of the file. A record lasts only for its visit. It throws `Damage` if the
/// index as a whole cannot be read, or the file cannot be read to its end.
void read_region(RegionPos region, const FolderFile& file,
                 const std::function<void(const RegionEntry&)>& visit);

/// Writes a region's file, a record at a time.
class RegionWriter {
 public:
  explicit RegionWriter(std::ostream& file) : file_(file) {}

  /// The chunks must all be in one region. It returns how much the file grew.
  std::uint64_t add(ChunkPos at, Bytes record);
  /// Writes the index.
  void finish();

 private:
  std::ostream& file_;
  Buffer slots_;
  std::uint32_t sectors_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace parlor::voxel
