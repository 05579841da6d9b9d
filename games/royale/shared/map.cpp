#include "royale/shared/map.hpp"

#include <algorithm>
#include <utility>

#include "core/prefetch.hpp"

namespace parlor::royale {

namespace {

/// More than any rounding error, so that a quick test never disagrees with the exact one.
constexpr float rounding_px = 1;

}  // namespace

Map::Map(Landscape landscape, const Rules& rules)
    : landscape_(std::move(landscape)),
      tile_size_(rules.map.tile),
      river_reach_(rules.river.width / 2),
      sight_reach_(sight_reach(rules)),
      cells_(walls().width(), walls().height()),
      chunks_(walls().width() / chunk_tiles + 1, walls().height() / chunk_tiles + 1),
      patches_per_px_(patches_per_tile / tile_size_),
      clearance_(std::max(rules.player.body_radius, tile_size_ / 4)),
      patches_(walls().width() * patches_per_tile, walls().height() * patches_per_tile) {
  const Box all = box_of(walls().bounds());
  for (const Vec2 corner : {all.min, all.max}) {
    mark_solid(Box::spanning(corner, {all.min.x, all.max.y}));
    mark_solid(Box::spanning(corner, {all.max.x, all.min.y}));
  }
  for (const TileRect& run : wall_runs(walls())) {
    const Box& wall = wall_boxes_.emplace_back(box_of(run));
    mark_solid(wall);
    for (const TilePos chunk : chunks_in_sight_of(wall)) chunks_[chunk].vicinity.blockers.push_back(wall);
  }
  mark_water(rules);
  for (const Site& site : landscape_.sites) build(site, rules);
}

void Map::mark_cover(const Box& area) {
  for (const TilePos patch : patches_of(area)) patches_[patch].covered = true;
}

void Map::mark_solid(const Box& area) {
  for (const TilePos patch : patches_of(area.grown(clearance_ + rounding_px)))
    patches_[patch].near_solid = true;
}

void Map::build(const Site& site, const Rules& rules) {
  const auto id = static_cast<BuildingId>(buildings_.size());
  Building& building = buildings_.emplace_back(site, rules);
  for (const TilePos tile : building.plot) cells_[tile].building = id;
  for (const TileRect& run : building.wall_tiles) {
    for (const TilePos tile : run) cells_[tile].built = true;
  }
  for (Opening& way : building.openings) {
    if (way.letter != plan::door) continue;
    way.door = insert({.corner = way.tile,
                       .kind = rules.door,
                       .centre = way.box.centre(),
                       .square = true,
                       .door = true,
                       .built_in = true,
                       .radius = tile_size_,
                       .box = way.box});
    for (const TilePos tile : tiles_of(way.box)) cells_[tile].obstacle = way.door;
  }
  for (const auto& [tile, kind] : building.furniture) {
    const float radius = std::min(rules[kind].radius, tile_size_ / 2);
    cells_[tile].obstacle = insert({.corner = tile,
                                    .kind = kind,
                                    .centre = centre_of(tile),
                                    .square = true,
                                    .built_in = true,
                                    .radius = radius,
                                    .box = Box::around(centre_of(tile), radius)});
  }
  mark_cover(building.roof);
  for (const Box& wall : building.barriers) mark_solid(wall);
  for (const TilePos chunk : chunks_in_sight_of(building.roof)) {
    Vicinity& vicinity = chunks_[chunk].vicinity;
    vicinity.blockers.push_back(building.roof);
    for (const Opening& way : building.openings) {
      if (way.door != ObstacleId::none) vicinity.doors.push_back(way.door);
    }
    for (const Furniture& piece : building.furniture) vicinity.obstacles.push_back(obstacle_on(piece.tile));
  }
}

ObstacleId Map::insert(const Obstacle& obstacle) {
  const auto id = static_cast<ObstacleId>(obstacles_.size());
  obstacles_.push_back(obstacle);
  if (obstacle.solid()) mark_solid(obstacle.box);
  chunks_[{obstacle.corner.x / chunk_tiles, obstacle.corner.y / chunk_tiles}].obstacles.push_back(id);
  return id;
}

ObstacleId Map::add(TilePos corner, ObstacleKindId kind, const Rules& rules) {
  const ObstacleKind& shape = rules[kind];
  const Vec2 centre = corner_of(corner);
  const ObstacleId id = insert({.corner = corner,
                                .kind = kind,
                                .centre = centre,
                                .square = shape.square,
                                .radius = shape.radius,
                                .canopy = shape.canopy,
                                .box = Box::around(centre, shape.radius)});
  for (const TilePos tile : obstacles_.back().footprint()) cells_[tile].obstacle = id;
  if (shape.canopy > 0) {
    for (const TilePos tile : tiles_under(corner, shape.canopy)) cells_[tile].canopy = id;
    mark_cover(Box::around(centre, shape.canopy));
  }
  for (const TilePos chunk : chunks_in_sight_of(Box::around(centre, std::max(shape.radius, shape.canopy)))) {
    chunks_[chunk].vicinity.obstacles.push_back(id);
  }
  return id;
}

void Map::prefetch_around(Vec2 point) const {
  const TilePos patch = patch_of(point);
  if (!patches_.contains(patch)) return;
  prefetch(patches_[patch]);
  const TilePos tile{patch.x / patches_per_tile, patch.y / patches_per_tile};
  prefetch(cells_[tile]);
  prefetch(walls()[tile]);
}

Vec2 Map::landing_ground_near(Vec2 point) const {
  const TilePos middle = tile_of(point);
  for (int ring = 0; ring < walls().width(); ++ring) {
    std::optional<Vec2> best;
    for (int along = -ring; along <= ring; ++along) {
      for (const TilePos step : {TilePos{along, -ring}, {along, ring}, {-ring, along}, {ring, along}}) {
        const Vec2 centre = centre_of(middle + step);
        if (is_landing_ground(middle + step) && (!best || distance(point, centre) < distance(point, *best)))
          best = centre;
      }
    }
    if (best) return *best;
  }
  return point;
}

TileRect Map::tiles_under(TilePos corner, float canopy) const {
  const int reach = ceil_to_int(canopy / tile_size_);
  return TileRect{corner, corner - TilePos{1, 1}}.grown(reach).clipped_to(walls().bounds());
}

TileRect Map::chunks_in_sight_of(const Box& thing) const {
  return chunks_of({thing.min - sight_reach_, thing.max + sight_reach_});
}

float Map::range_to_wall(const Ray& ray, float range) const {
  float reached = range;
  walk_tiles(ray, range, tile_size_, [&](TilePos tile, float entered) {
    if (is_wall(tile)) reached = std::min(reached, entered);
    for (const Box& wall : building_walls_on(tile))
      reached = std::min(reached, first_touch(ray, wall).value_or(reached));
    return entered < reached;
  });
  return reached;
}

bool Map::wall_between(Vec2 from, Vec2 to) const {
  const float gap = distance(from, to);
  return range_to_wall({from, unit(to - from)}, gap) < gap;
}

float longest_lead(const Rules& rules) {
  return rules.per_tick(rules.player.speed) * static_cast<float>(rules.view.lead_time);
}

Vec2 sight_reach(const Rules& rules) {
  float scale = 1;
  for (const Weapon& weapon : rules.weapons) scale = std::max(scale, weapon.view_scale);
  for (const ItemId scope : rules.scopes) scale = std::max(scale, rules[scope].view_scale);
  const float beyond = longest_lead(rules) + 2 * (rules.player.body_radius + rules.view.margin);
  return rules.view.size * (scale / 2) + Vec2{beyond, beyond};
}

}  // namespace parlor::royale
