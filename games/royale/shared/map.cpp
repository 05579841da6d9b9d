#include "royale/shared/map.hpp"

#include <utility>

namespace parlor::royale {

Map::Map(Grid<bool> walls, float tile_size, Vec2 sight_reach)
    : walls_(std::move(walls)),
      tile_size_(tile_size),
      sight_reach_(sight_reach),
      cells_(walls_.width(), walls_.height()),
      chunks_(walls_.width() / chunk_tiles + 1, walls_.height() / chunk_tiles + 1) {
  join_walls();
  for (const Box& wall : wall_boxes_) {
    for (const TilePos chunk : chunks_in_sight_of(wall)) chunks_[chunk].vicinity.walls.push_back(wall);
  }
}

void Map::join_walls() {
  const auto wall = [this](TilePos tile) { return walls_.contains(tile) && walls_[tile]; };
  const auto run_from = [&](TilePos first, TilePos step) {
    TilePos last = first;
    while (wall(last + step)) last = last + step;
    return box_of({first, last});
  };
  constexpr TilePos right{1, 0};
  constexpr TilePos down{0, 1};
  for (const TilePos tile : walls_.bounds()) {
    if (!wall(tile)) continue;
    const bool in_row = wall(tile - right) || wall(tile + right);
    if (in_row && !wall(tile - right)) wall_boxes_.push_back(run_from(tile, right));
    if (!wall(tile - down) && (wall(tile + down) || !in_row)) wall_boxes_.push_back(run_from(tile, down));
  }
}

ObstacleId Map::add(TilePos corner, ObstacleKindId kind, const Rules& rules) {
  const auto id = static_cast<ObstacleId>(obstacles_.size());
  const ObstacleKind& shape = rules[kind];
  obstacles_.push_back({corner, kind, corner_of(corner), shape.square, shape.radius, shape.canopy});
  for (const TilePos tile : obstacles_.back().footprint()) cells_[tile].obstacle = id;
  if (shape.canopy > 0) {
    for (const TilePos tile : tiles_under(corner, shape.canopy)) cells_[tile].canopy = id;
  }
  chunks_[{corner.x / chunk_tiles, corner.y / chunk_tiles}].obstacles.push_back(id);
  for (const TilePos chunk :
       chunks_in_sight_of(Box::around(corner_of(corner), std::max(shape.radius, shape.canopy)))) {
    Vicinity& vicinity = chunks_[chunk].vicinity;
    vicinity.obstacles.push_back(id);
    if (shape.canopy > 0) vicinity.canopies.push_back({{corner_of(corner), shape.canopy}, id});
  }
  return id;
}

TileRect Map::tiles_under(TilePos corner, float canopy) const {
  const int reach = ceil_to_int(canopy / tile_size_);
  return TileRect{corner, corner - TilePos{1, 1}}.grown(reach).clipped_to(walls_.bounds());
}

TileRect Map::chunks_in_sight_of(const Box& thing) const {
  return chunks_of({thing.min - sight_reach_, thing.max + sight_reach_});
}

const Vicinity& Map::vicinity_of(Vec2 eye) const {
  return chunks_[tile_at(box_of(walls_.bounds()).nearest_to(eye), tile_size_ * chunk_tiles)].vicinity;
}

float Map::range_to_wall(const Ray& ray, float range) const {
  float reached = range;
  walk_tiles(ray, range, tile_size_, [&](TilePos tile, float entered) {
    if (!is_wall(tile)) return true;
    reached = entered;
    return false;
  });
  return reached;
}

bool Map::wall_between(Vec2 from, Vec2 to) const {
  const float gap = distance(from, to);
  return range_to_wall({from, unit(to - from)}, gap) < gap;
}

Vec2 sight_reach(const Rules& rules) {
  float scale = 1;
  for (const Weapon& weapon : rules.weapons) scale = std::max(scale, weapon.view_scale);
  const float lead = rules.per_tick(rules.player.speed) * static_cast<float>(rules.view.lead_time);
  const float beyond = lead + 2 * (rules.player.body_radius + rules.view.margin);
  return rules.view.size * (scale / 2) + Vec2{beyond, beyond};
}

}  // namespace parlor::royale
