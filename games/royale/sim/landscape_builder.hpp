#pragma once

#include "core/random.hpp"
#include "royale/shared/landscape.hpp"

namespace parlor::royale {

/// The steps that every landscape is made by. It only ever takes walls away, and leaves a way round whatever
/// it adds, so every open tile can still reach every other.
class LandscapeBuilder {
 public:
  LandscapeBuilder(Grid<bool> maze, const Rules& rules, Random random);

  /// A walled square, with its places in a grid.
  Landscape inland() &&;

 private:
  friend class IslandBuilder;

  /// In tiles: the clear ground round a building.
  static constexpr int yard = 2;

  [[nodiscard]] float width() const { return static_cast<float>(side_) * tile_; }
  [[nodiscard]] Vec2 centre_of(TilePos tile) const {
    return Vec2{static_cast<float>(tile.x) + 0.5F, static_cast<float>(tile.y) + 0.5F} * tile_;
  }
  void clear(const TileRect& area) { land_.walls.fill(area.clipped_to(inside_), false); }
  void thin_walls(Random& random);
  void create_places();
  void run_rivers();
  void run_river(bool southward);
  void build_bridges();
  void build_bridges(const Course& course);
  /// Whether the plot and its yard are on the map, and clear of buildings and rivers.
  [[nodiscard]] bool is_vacant(const TileRect& plot) const;
  [[nodiscard]] bool is_reserved(const TileRect& area) const;
  void add_site(const Site& site);
  void settle(const Place& place);

  Landscape land_;
  const Rules& rules_;
  Random random_;
  int side_;
  float tile_;
  TileRect inside_;
  Grid<bool> reserved_;  ///< The sea, lakes and roads, where nothing is built.
};

/// An island, with a landmark in each place and roads between them. `layout` decides all but its ruined
/// walls.
Landscape generate_island(Grid<bool> maze, const Rules& rules, Random layout, Random ruins);

}  // namespace parlor::royale
