#pragma once

#include <set>

#include "dungeon/io/tiled/map.hpp"
#include "dungeon/sim/level.hpp"

namespace parlor::dungeon {

/// Gathers the layers, tiles and images that a map draws, and no others.
class MapArt {
 public:
  MapArt(const tiled::Map& map, const tiled::Files& files, Errors& warnings)
      : map_(map), files_(files), warnings_(warnings) {}

  /// `area` is the part of the map that is played. The objects of the layers in `ornamental` are only drawn.
  void build(const TileRect& area, const Theme& theme,
             const std::vector<const tiled::ObjectLayer*>& ornamental);
  /// At the object's own size, with its flips. None if it cannot be drawn.
  PictureId picture(const tiled::Object& object);
  /// Call it once every picture has been asked for.
  void warn_of_absent_tiles();

  Scenery scenery;

 private:
  /// A tile, and the size that an object gives it.
  using Cut = std::tuple<tiled::Gid, float, float>;

  [[nodiscard]] Vec2 in_cells(Vec2 pixels) const;
  SceneryLayer& add_layer(const tiled::Layer& layer, Vec2 offset);
  void add_tiles(const tiled::TileLayer& layer, const TileRect& area, const Theme& theme);
  void check_overhang(const tiled::TileLayer& layer, const MapPicture& picture);
  void check_background(const TileRect& area);
  void add_ornaments(const tiled::ObjectLayer& layer, Vec2 origin);

  /// `size` is zero for a tile in a layer.
  PictureId picture(tiled::Gid gid, Vec2 size);
  PictureId still(tiled::Gid gid, Vec2 size);
  void animate(PictureId picture, tiled::Gid gid, Vec2 size);
  PictureId cut_out(tiled::Gid gid, Vec2 size);
  std::optional<int> image(const tiled::Image& source);
  Expected<std::string> read_image(const std::string& path);
  void warn_once(const ErrorPlace& place, const Error& warning);

  const tiled::Map& map_;
  const tiled::Files& files_;
  Errors& warnings_;
  std::set<std::string> warned_;
  std::map<Cut, PictureId> pictures_;
  std::set<PictureId> animated_;
  std::map<tiled::Image, std::optional<int>> images_;
  std::vector<TilePos> image_sizes_;  ///< Of `scenery.images`.
  /// The tiles that each tileset lacks. Null is for those that come before every tileset.
  std::map<const tiled::Tileset*, std::set<tiled::Gid>> absent_;
  std::size_t image_bytes_ = 0;
  std::size_t ornaments_ = 0;
  std::size_t frames_ = 0;
};

}  // namespace parlor::dungeon
