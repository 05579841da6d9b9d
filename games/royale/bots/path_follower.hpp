#pragma once

#include <deque>

#include "core/path_finder.hpp"
#include "core/random.hpp"
#include "royale/shared/terrain.hpp"

namespace parlor::royale {

/// Whether a body can walk straight from one place to the other.
bool is_walkable(const Terrain& terrain, Vec2 from, Vec2 to, float body_radius);

/// The goal, or the end of a bridge to make for first, where that is not much further than wading.
Vec2 by_way_of_bridge(const Map& map, Vec2 from, Vec2 goal, float worthwhile_detour);

/// Gets a bot from place to place: along an A* path, cutting across wherever the way is clear.
class PathFollower {
 public:
  explicit PathFollower(const Rules& rules) : rules_(&rules) {}

  void head_for(Vec2 goal, Vec2 position, const Terrain& terrain, PathFinder& paths);
  void stand() { waypoints_.clear(); }
  /// Which way to walk this tick; the zero vector to stand.
  Vec2 walk(Vec2 position, Random& random);
  /// Which way to steer a car along the path, clear of what is just ahead; the zero vector to stop.
  Vec2 steer(Vec2 car, const Terrain& terrain);
  /// Whether the next few steps lead into the box.
  [[nodiscard]] bool leads_into(const Box& box, Vec2 position) const;
  /// How often it has lately doubled back. Each time adds one, which then fades.
  [[nodiscard]] float dithering() const { return dithering_; }

 private:
  void plan(Vec2 position, const Terrain& terrain, PathFinder& paths);
  void notice_if_blocked(Vec2 position, Random& random);

  const Rules* rules_;
  Vec2 goal_;
  std::deque<Vec2> waypoints_;
  Vec2 stride_;
  Vec2 last_way_;
  float dithering_ = 0;
  Vec2 last_position_;
  Ticks blocked_for_ = 0;
  Ticks sidestep_left_ = 0;
  Vec2 sidestep_;
};

}  // namespace parlor::royale
