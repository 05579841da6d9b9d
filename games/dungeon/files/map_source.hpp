#pragma once

#include <filesystem>

#include "core/bytes.hpp"
#include "dungeon/tiled/map.hpp"

namespace parlor::dungeon {

constexpr std::size_t largest_upload = std::size_t{32} << 20U;

/// A map, and the only way that it has to other files. Where the kit's tileset is missing, it is supplied.
struct MapSource {
  std::string path;
  tiled::Files files;
  Problems warnings;
};

/// A zip, or a map alone. It reaches nothing outside `upload`, which must outlive it.
OrProblem<MapSource> open_upload(Bytes upload);
/// For the owner of the disk, at a command line.
MapSource open_on_disk(const std::filesystem::path& file);

}  // namespace parlor::dungeon
