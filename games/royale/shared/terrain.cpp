// Collision queries. A ray cast walks the tiles along the ray and tests only what stands on each. A moving
// body is a circle that is pushed out of whatever it overlaps, deepest overlap first, for a few iterations.

#include "royale/shared/terrain.hpp"

namespace parlor::royale {

namespace {

template <class Use>
auto with_shape(const Obstacle& obstacle, Use use) {
  return obstacle.square ? use(obstacle.box) : use(Circle{obstacle.centre, obstacle.radius});
}

}  // namespace

void Terrain::set(ObstacleId id, Condition condition) {
  // A client's map grows as chunks arrive.
  if (index(id) >= conditions_.size()) conditions_.resize(index(id) + 1, Condition::gone);
  if (stands(id) != (condition != Condition::gone)) ++revision_;
  conditions_[index(id)] = condition;
}

std::optional<TerrainHit> Terrain::cast(const Ray& ray, float range, Walls walls) const {
  std::optional<TerrainHit> hit;
  if (map_->is_open_ground(ray, range)) return hit;
  const auto meet = [&](std::optional<float> touch, ObstacleId id) {
    if (touch && *touch <= range && (!hit || *touch < hit->distance)) hit = TerrainHit{*touch, id};
  };
  walk_tiles(ray, range, map_->tile_size(), [&](TilePos tile, float entered) {
    // A building's wall is met from its first tile on, and a door may lie between.
    if (hit && hit->distance <= entered) return false;
    if (map_->is_wall(tile)) meet(entered, ObstacleId::none);
    for (const Box& wall : map_->building_walls_on(tile, walls))
      meet(first_touch(ray, wall), ObstacleId::none);
    if (const Obstacle* obstacle = solid_on(tile)) {
      meet(with_shape(*obstacle, [&](const auto& shape) { return first_touch(ray, shape); }),
           map_->obstacle_on(tile));
    }
    return true;
  });
  return hit;
}

float Terrain::range_to_barrier(const Ray& ray, float range) const {
  if (map_->is_open_ground(ray, range)) return range;
  float reached = map_->range_to_wall(ray, range);
  walk_tiles(ray, reached, map_->tile_size(), [&](TilePos tile, float /*entered*/) {
    if (const Obstacle* obstacle = solid_on(tile); obstacle != nullptr && obstacle->door)
      reached = std::min(reached, first_touch(ray, obstacle->box).value_or(reached));
    return true;
  });
  return reached;
}

std::span<const Box> Terrain::blockers_for(Vec2 eye, const Vicinity& vicinity,
                                           std::vector<Box>& scratch) const {
  const Building* home = map_->building_over(eye);
  if (home == nullptr) return vicinity.blockers;
  scratch = vicinity.blockers;
  open_up(*home, scratch);
  return scratch;
}

void Terrain::open_up(const Building& building, std::vector<Box>& blockers) const {
  std::erase_if(blockers, [&](const Box& blocker) { return blocker.min == building.roof.min; });
  blockers.insert(blockers.end(), building.walls.begin(), building.walls.end());
  for (const Opening& way : building.openings) {
    if (stands(way.door)) blockers.push_back(way.box);
  }
}

ObstacleId Terrain::canopy_over(const Circle& thing) const {
  const ObstacleId tree = map_->canopy_touching(map_->tile_of(thing.centre));
  const bool covered = stands(tree) && Circle{(*map_)[tree].centre, (*map_)[tree].canopy}.contains(thing);
  return covered ? tree : ObstacleId::none;
}

Vec2 Terrain::push_from(TilePos tile, const Circle& body) const {
  if (map_->is_wall(tile)) return push_out(body, map_->box_of({tile, tile}));
  Vec2 deepest;
  if (const Obstacle* obstacle = solid_on(tile))
    deepest = with_shape(*obstacle, [&](const auto& shape) { return push_out(body, shape); });
  for (const Box& wall : map_->building_walls_on(tile)) {
    const Vec2 push = push_out(body, wall);
    if (length_squared(push) > length_squared(deepest)) deepest = push;
  }
  return deepest;
}

Vec2 Terrain::settle(Circle body) const {
  if (map_->is_open_ground(body.centre, body.radius)) return body.centre;
  // The deepest overlap is undone first. Along a wall that is the flat face, and once it is undone the next
  // tile's corner no longer overlaps, so the seams between tiles cannot catch a body.
  constexpr int most_contacts = 3;
  for (int contact = 0; contact < most_contacts; ++contact) {
    Vec2 deepest;
    for (const TilePos tile : map_->tiles_of(Box::around(body.centre, body.radius))) {
      const Vec2 push = push_from(tile, body);
      if (length_squared(push) > length_squared(deepest)) deepest = push;
    }
    if (deepest == Vec2{}) break;
    body.centre += deepest;
  }
  return body.centre;
}

}  // namespace parlor::royale
