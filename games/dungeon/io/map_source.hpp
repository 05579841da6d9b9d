#pragma once

#include <filesystem>

#include "core/bytes.hpp"
#include "dungeon/io/tiled/map.hpp"

namespace parlor::dungeon {

constexpr std::size_t largest_upload = std::size_t{32} << 20U;

/// A map's path, and the only access that it has to other files. A missing kit tileset is supplied.
struct MapSource {
  std::string path;
  tiled::Files files;
  Errors warnings;
};

/// A zip, or a map alone. It reaches nothing outside `upload`, which must outlive it.
Expected<MapSource> open_upload(Bytes upload);
/// For the command line: the map may refer to any file on the disk.
MapSource open_on_disk(const std::filesystem::path& file);

}  // namespace parlor::dungeon
