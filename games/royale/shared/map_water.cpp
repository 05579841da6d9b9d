// Where a map is wet. A river's banks are exact. The sea, lakes, roads and decks go by the middle of each
// patch, so that wading costs one look-up.

#include <algorithm>

#include "royale/shared/map.hpp"

namespace parlor::royale {

void Map::mark_water(const Rules& rules) {
  for (const Course& course : landscape_.rivers) mark_banks(course);
  for (int row = 0; row < patches_.height() && !landscape_.coast.empty(); ++row) {
    const std::vector<float> shores = landscape_.shores_at(centre_of_patch({0, row}).y);
    for (int column = 0; column < patches_.width(); ++column) {
      if (!Landscape::is_ashore(shores, centre_of_patch({column, row}).x)) flood({column, row});
    }
  }
  for (const Circle& lake : landscape_.lakes) {
    for (const TilePos patch : patches_of(Box::around(lake.centre, lake.radius))) {
      if (lake.contains(centre_of_patch(patch))) flood(patch);
    }
  }
  for (const Course& road : landscape_.roads) mark_road(road, rules.map.road_width / 2);
  for (const Site& site : landscape_.sites) {
    if (!rules[site.kind].shore) continue;
    for (const TilePos patch : patches_of(box_of(plot_of(site, rules).grown(1)).grown(-1))) drain(patch);
  }
}

void Map::flood(TilePos patch) {
  patches_[patch].touches_water = patches_[patch].in_water = true;
  cells_[{patch.x / patches_per_tile, patch.y / patches_per_tile}].waterside = true;
}

void Map::mark_banks(const Course& course) {
  const float reach = river_reach_ + 0.71F * tile_size_;
  // A px more than any rounding error, so that the quick test never disagrees with the exact one.
  const float corner = 0.71F / patches_per_px_ + 1;
  for (std::size_t i = 1; i < course.size(); ++i) {
    const Box stretch = Box::spanning(course[i - 1], course[i]).grown(reach);
    for (const TilePos tile : tiles_of(stretch).clipped_to(walls().bounds())) {
      if (passes_within(course[i - 1], course[i], centre_of(tile), reach)) cells_[tile].waterside = true;
    }
    for (const TilePos at : patches_of(stretch)) {
      const auto is_within = [&](float gap) {
        return gap > 0 && passes_within(course[i - 1], course[i], centre_of_patch(at), gap);
      };
      if (is_within(river_reach_ + corner)) patches_[at].touches_water = true;
      if (is_within(river_reach_ - corner)) patches_[at].in_water = true;
    }
  }
}

void Map::mark_road(const Course& road, float reach) {
  for (std::size_t i = 1; i < road.size(); ++i) {
    for (const TilePos patch : patches_of(Box::spanning(road[i - 1], road[i]).grown(reach))) {
      if (!passes_within(road[i - 1], road[i], centre_of_patch(patch), reach)) continue;
      drain(patch);
      cells_[{patch.x / patches_per_tile, patch.y / patches_per_tile}].road = true;
    }
  }
}

bool Map::is_on_bridge(Vec2 point) const {
  return std::ranges::any_of(landscape_.bridges,
                             [point](const Box& bridge) { return bridge.contains(point); });
}

}  // namespace parlor::royale
