#pragma once

#include "voxel/io/budget.hpp"
#include "voxel/io/folder.hpp"
#include "voxel/io/region.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

/// The files of a folder or a zip.
Folder desktop_folder(const std::filesystem::path& path);
bool holds_desktop_world(const std::filesystem::path& folder);

/// An untrusted world of the desktop Cybrion.
class DesktopWorld {
 public:
  using Visit = std::function<void(ChunkPos, Chunk)>;

  /// Finds the one world in `folder`, however deep. It throws if there is none, or if it is over the budget,
  /// and does so before any chunk is decoded.
  DesktopWorld(const Folder& folder, Budget budget);

  [[nodiscard]] const WorldInfo& info() const { return info_; }
  /// Visits each readable chunk, even those outside our world's bounds. Returns remarks on what an import
  /// loses.
  [[nodiscard]] Errors read(const Visit& visit) const;

 private:
  WorldInfo info_;
  std::map<RegionPos, FolderFile> regions_;
  Errors remarks_;
};

}  // namespace parlor::voxel
