#include "towers/bots/coverage.hpp"

#include <numeric>

namespace parlor::towers {

namespace {

constexpr float sample_px = 20;

}  // namespace

float Cover::total() const {
  return std::accumulate(road.begin(), road.end(), 0.0F) + std::accumulate(sky.begin(), sky.end(), 0.0F);
}

Coverage::Coverage(const Map& map) : samples_(map.tiles().width(), map.tiles().height()) {
  const Box centres{centre_of({}), centre_of(samples_.bounds().max)};
  for (std::size_t number = 0; number < map.routes().size(); ++number) {
    const Route& route = map.routes()[number];
    for (const bool flying : {false, true}) {
      for (int sample = 0; static_cast<float>(sample) * sample_px < route.length(flying); ++sample) {
        const Vec2 point = route.point_at(static_cast<float>(sample) * sample_px, flying);
        samples_[tile_at(centres.nearest_to(point), tile_px)].push_back({point, number, flying});
      }
    }
  }
}

const Cover& Coverage::within_range(TilePos tile, float range) {
  const auto [entry, is_new] = known_.try_emplace({tile.x, tile.y, range});
  Cover& cover = entry->second;
  if (!is_new) return cover;
  const Vec2 centre = centre_of(tile);
  for (const TilePos near :
       TileRect::touching(Box::around(centre, range), tile_px).clipped_to(samples_.bounds())) {
    for (const auto& [point, route, flying] : samples_[near]) {
      if (within(centre, point, range)) (flying ? cover.sky : cover.road)[route] += sample_px;
    }
  }
  return cover;
}

}  // namespace parlor::towers
