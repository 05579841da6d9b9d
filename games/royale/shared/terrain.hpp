#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "royale/shared/map.hpp"

namespace parlor::royale {

/// How much of an obstacle is left, in the steps that its cracks show.
enum class Condition : std::uint8_t { gone = 0, intact = 7 };

struct TerrainHit {
  float distance = 0;
  ObstacleId obstacle = ObstacleId::none;  ///< None for a wall.
};

/// A map, and which of its obstacles still stand. The host keeps the true one, and each player one of their
/// own, in which obstacles are as last seen.
class Terrain {
 public:
  /// The map must outlive this. Every obstacle starts in the given condition.
  Terrain(const Map& map, Condition start) : map_(&map), conditions_(map.obstacles().size(), start) {}

  [[nodiscard]] const Map& map() const { return *map_; }
  [[nodiscard]] Condition condition(ObstacleId id) const {
    return index(id) < conditions_.size() ? conditions_[index(id)] : Condition::gone;
  }
  [[nodiscard]] bool stands(ObstacleId id) const { return condition(id) != Condition::gone; }
  [[nodiscard]] std::span<const Condition> conditions() const { return conditions_; }
  void set(ObstacleId id, Condition condition);
  /// It changes whenever an obstacle goes or comes back.
  [[nodiscard]] int revision() const { return revision_; }

  /// Whether a path may lead through the tile, if need be by opening a door.
  [[nodiscard]] bool is_open(TilePos tile) const {
    if (map_->is_wall(tile) || !map_->building_walls_on(tile).empty()) return false;
    const Obstacle* obstacle = solid_on(tile);
    return obstacle == nullptr || obstacle->door;
  }
  /// The first wall or obstacle within `range`. By default it passes through windows, as a shot does.
  [[nodiscard]] std::optional<TerrainHit> cast(const Ray& ray, float range,
                                               Walls walls = &Building::walls) const;
  [[nodiscard]] bool is_passable(Vec2 from, Vec2 to) const {
    return !cast({from, unit(to - from)}, distance(from, to), &Building::barriers);
  }
  [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const {
    return !cast({from, unit(to - from)}, distance(from, to));
  }
  /// How far the ray gets before a wall, a window or a closed door, up to `range`.
  [[nodiscard]] float range_to_barrier(const Ray& ray, float range) const;
  [[nodiscard]] bool barrier_between(Vec2 from, Vec2 to) const {
    return range_to_barrier({from, unit(to - from)}, distance(from, to)) < distance(from, to);
  }
  /// Where the body's centre ends up once it is pushed out of everything solid.
  [[nodiscard]] Vec2 settle(Circle body) const;

  /// What blocks the sight of an eye: walls and whole buildings, but in place of the building that it is in,
  /// that one's walls and closed doors. The result may be a span of `scratch`.
  [[nodiscard]] std::span<const Box> blockers_for(Vec2 eye, const Vicinity& vicinity,
                                                  std::vector<Box>& scratch) const;
  /// Replaces the building's box among the blockers with its walls and closed doors.
  void open_up(const Building& building, std::vector<Box>& blockers) const;
  /// Whether an eye outside is on the side of the opening, and nothing closes that.
  [[nodiscard]] bool can_look_in(const Opening& opening, Vec2 eye) const {
    return dot(eye - opening.jambs[0], opening.outward) > 0 && !stands(opening.door);
  }
  /// The tree or bush whose canopy covers all of `thing`, if any.
  [[nodiscard]] ObstacleId canopy_over(const Circle& thing) const;

 private:
  [[nodiscard]] const Obstacle* solid_on(TilePos tile) const {
    const ObstacleId id = map_->obstacle_on(tile);
    return stands(id) && (*map_)[id].solid() ? &(*map_)[id] : nullptr;
  }
  [[nodiscard]] Vec2 push_from(TilePos tile, const Circle& body) const;

  const Map* map_;
  std::vector<Condition> conditions_;
  int revision_ = 0;
};

}  // namespace parlor::royale
