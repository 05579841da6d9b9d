#pragma once

#include "voxel/io/budget.hpp"
#include "voxel/io/folder.hpp"
#include "voxel/io/region.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

/// A world of the desktop Cybrion, from anybody.
class DesktopWorld {
 public:
  using Visit = std::function<void(ChunkPos, Chunk)>;

  /// Finds the one world in `folder`, however deep. It throws if there is none, or if it is over the budget,
  /// and does so before any chunk is decoded.
  DesktopWorld(const StreamedFolder& folder, Budget budget);

  [[nodiscard]] const WorldInfo& info() const { return info_; }
  /// Visits each chunk that can be read, in our world or not. It returns remarks on whatever an import loses.
  [[nodiscard]] Errors read(const Visit& visit) const;

 private:
  WorldInfo info_;
  std::map<RegionPos, StreamedFile> regions_;
  Errors remarks_;
};

}  // namespace parlor::voxel
