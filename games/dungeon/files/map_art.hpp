#pragma once

#include "dungeon/rules/level.hpp"
#include "dungeon/tiled/map.hpp"

namespace parlor::dungeon {

/// Gathers the tiles and images that a map uses, and no others.
class MapArt {
 public:
  static constexpr std::size_t most_pictures = 8192;
  static constexpr std::size_t most_image_bytes = std::size_t{16} << 20U;

  MapArt(const tiled::Map& map, const tiled::Files& files, Problems& warnings)
      : map_(map), files_(files), warnings_(warnings) {}

  /// With the tile's flips. None if it cannot be drawn.
  PictureId picture(tiled::Gid gid);

  Scenery scenery;

 private:
  PictureId cut_out(tiled::Gid gid);
  std::optional<int> image(const std::string& path);

  const tiled::Map& map_;
  const tiled::Files& files_;
  Problems& warnings_;
  std::map<tiled::Gid, PictureId> pictures_;
  std::map<std::string, std::optional<int>> images_;
  std::size_t image_bytes_ = 0;
};

}  // namespace parlor::dungeon
