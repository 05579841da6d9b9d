#pragma once

#include <vector>

#include "core/located.hpp"
#include "towers/shared/stats.hpp"

namespace parlor::towers {

/// Where the enemies are, sorted by tile, so that what a tower costs depends on its neighbourhood alone.
class EnemyGrid {
 public:
  void gather(const Scenario& scenario, const std::vector<Enemy>& enemies);

  /// By its index in the list of enemies.
  [[nodiscard]] Vec2 position(std::size_t place) const { return positions_[place]; }

  /// Calls `visit(place)` for each enemy within `reach`.
  void near(Vec2 centre, float reach, auto visit) const {
    const Vec2 corner{reach, reach};
    const TileRect area = TileRect::touching({centre - corner, centre + corner}, tile_px).clipped_to(bounds_);
    for (int y = area.min.y; y <= area.max.y && area.width() > 0; ++y) {
      const std::uint32_t end = starts_[cell({area.max.x, y}) + 1];
      for (std::uint32_t at = starts_[cell({area.min.x, y})]; at < end; ++at) {
        if (within(sorted_[at].position, centre, reach)) visit(std::size_t{sorted_[at].id});
      }
    }
  }

 private:
  [[nodiscard]] std::size_t cell(TilePos tile) const {
    return std::clamp(tile.y, 0, bounds_.max.y) * bounds_.width() + std::clamp(tile.x, 0, bounds_.max.x);
  }

  TileRect bounds_;
  std::vector<Vec2> positions_;
  std::vector<Located> sorted_;
  std::vector<std::uint32_t> starts_;  ///< Of each tile's run in `sorted_`, and then of its end.
};

inline void EnemyGrid::gather(const Scenario& scenario, const std::vector<Enemy>& enemies) {
  bounds_ = scenario.map.tiles().bounds();
  starts_.assign(bounds_.width() * bounds_.height() + 1, 0);
  positions_.clear();
  for (const Enemy& enemy : enemies) {
    positions_.push_back(position_of(scenario, enemy));
    ++starts_[cell(tile_at(positions_.back(), tile_px))];
  }
  // A counting sort: each count becomes the end of its run, and is then counted down to the start.
  for (std::size_t at = 1; at < starts_.size(); ++at) starts_[at] += starts_[at - 1];
  sorted_.resize(enemies.size());
  for (auto place = static_cast<std::uint32_t>(enemies.size()); place-- > 0;)
    sorted_[--starts_[cell(tile_at(positions_[place], tile_px))]] = {positions_[place], place};
}

}  // namespace parlor::towers
