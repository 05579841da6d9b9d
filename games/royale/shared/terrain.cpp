#include "royale/shared/terrain.hpp"

namespace parlor::royale {

namespace {

template <class Use>
auto with_shape(const Obstacle& obstacle, Use use) {
  return obstacle.square ? use(Box::around(obstacle.centre, obstacle.radius))
                         : use(Circle{obstacle.centre, obstacle.radius});
}

}  // namespace

void Terrain::set(ObstacleId id, Condition condition) {
  // A client's map grows as chunks arrive.
  if (index(id) >= conditions_.size()) conditions_.resize(index(id) + 1, Condition::gone);
  conditions_[index(id)] = condition;
}

std::optional<TerrainHit> Terrain::cast(const Ray& ray, float range) const {
  std::optional<TerrainHit> hit;
  walk_tiles(ray, range, map_->tile_size(), [&](TilePos tile, float entered) {
    if (map_->is_wall(tile)) {
      hit = TerrainHit{entered};
    } else if (const ObstacleId id = map_->obstacle_on(tile); stands(id)) {
      const auto touch = with_shape((*map_)[id], [&](const auto& shape) { return first_touch(ray, shape); });
      if (touch && *touch <= range) hit = TerrainHit{*touch, id};
    }
    return !hit;
  });
  return hit;
}

ObstacleId Terrain::canopy_over(const Circle& thing) const {
  const ObstacleId tree = map_->canopy_touching(map_->tile_of(thing.centre));
  const bool covered = stands(tree) && Circle{(*map_)[tree].centre, (*map_)[tree].canopy}.contains(thing);
  return covered ? tree : ObstacleId::none;
}

Vec2 Terrain::push_from(TilePos tile, const Circle& body) const {
  if (map_->is_wall(tile)) return push_out(body, map_->box_of({tile, tile}));
  const ObstacleId id = map_->obstacle_on(tile);
  if (!stands(id)) return {};
  return with_shape((*map_)[id], [&](const auto& shape) { return push_out(body, shape); });
}

Vec2 Terrain::settle(Circle body) const {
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
