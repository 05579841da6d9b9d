// Path following. A* gives a path of tiles, and the bot skips ahead to a later waypoint wherever it can walk
// there in a straight line (string pulling). Its heading turns toward the waypoint gradually, which rounds
// off corners.

#include "royale/bots/path_follower.hpp"

#include <algorithm>
#include <utility>

namespace parlor::royale {

namespace {

constexpr int search_budget = 2500;
constexpr std::size_t shortcut_reach = 5;
/// The share of the way toward a new direction that is turned in a tick, which rounds off corners.
constexpr float agility = 0.3F;

bool crosses_water(const Map& map, Vec2 from, Vec2 to) {
  const int steps = ceil_to_int(2 * distance(from, to) / map.tile_size());
  for (int step = 1; step < steps; ++step) {
    if (map.is_water(lerp(from, to, static_cast<float>(step) / static_cast<float>(steps)))) return true;
  }
  return false;
}

}  // namespace

Vec2 by_way_of_bridge(const Map& map, Vec2 from, Vec2 goal, float worthwhile_detour) {
  if (map.landscape().bridges.empty() || map.is_water(from) || map.is_water(goal)) return goal;
  Vec2 best = goal;
  float shortest = distance(from, goal) + worthwhile_detour;
  for (const Box& bridge : map.landscape().bridges) {
    const Vec2 half = bridge.max - bridge.centre();
    const Vec2 along = half.x > half.y ? Vec2{half.x, 0} : Vec2{0, half.y};
    const float side = dot(goal - bridge.centre(), along) > 0 ? 1 : -1;
    const Vec2 far_end = bridge.centre() + along * side;
    const Vec2 near_end = bridge.centre() - along * (0.8F * side);
    const Vec2 next = bridge.contains(from) ? far_end : near_end;
    const float way = distance(from, next) + distance(next, far_end) + distance(far_end, goal);
    if (way >= shortest || dot(from - bridge.centre(), along) * side > 0.8F * length_squared(along)) continue;
    best = next;
    shortest = way;
  }
  return best != goal && crosses_water(map, from, goal) ? best : goal;
}

bool is_walkable(const Terrain& terrain, Vec2 from, Vec2 to, float body_radius) {
  // A little narrower than the body, which may be touching a wall.
  const Vec2 shoulder = perpendicular(unit(to - from)) * (0.9F * body_radius);
  return terrain.is_passable(from + shoulder, to + shoulder) &&
         terrain.is_passable(from - shoulder, to - shoulder);
}

void PathFollower::head_for(Vec2 goal, Vec2 position, const Terrain& terrain, PathFinder& paths) {
  const float radius = rules_->player.body_radius;
  if (is_walkable(terrain, position, goal, radius)) {
    goal_ = goal;
    waypoints_.assign(1, goal);
    return;
  }
  if (waypoints_.size() < 2 || !within(goal, goal_, 1.5F * terrain.map().tile_size()) ||
      !terrain.is_open(terrain.map().tile_of(waypoints_.front())) ||
      terrain.map().wall_between(position, waypoints_.front())) {
    goal_ = goal;
    plan(position, terrain, paths);
  }
  for (std::size_t ahead = std::min(shortcut_reach, waypoints_.size() - 1); ahead > 0; --ahead) {
    if (!is_walkable(terrain, position, waypoints_[ahead], radius)) continue;
    waypoints_.erase(waypoints_.begin(), waypoints_.begin() + static_cast<std::ptrdiff_t>(ahead));
    break;
  }
}

void PathFollower::plan(Vec2 position, const Terrain& terrain, PathFinder& paths) {
  const Map& map = terrain.map();
  const TilePos last = map.tile_of(goal_);
  const auto is_open = [&](TilePos tile) {
    return terrain.is_open(tile) || (tile == last && !map.is_wall(tile));
  };
  waypoints_.clear();
  for (const TilePos tile : paths.find(map.tile_of(position), last, is_open, search_budget)) {
    if (tile != last) waypoints_.push_back(map.centre_of(tile));
  }
  waypoints_.push_back(goal_);
}

Vec2 PathFollower::walk(Vec2 position, Random& random) {
  notice_if_blocked(position, random);
  const float near_enough = rules_->player.body_radius * (waypoints_.size() > 1 ? 1 : 0.4F);
  if (!waypoints_.empty() && within(position, waypoints_.front(), near_enough)) waypoints_.pop_front();

  if (sidestep_left_ > 0) {
    --sidestep_left_;
    stride_ = sidestep_;
  } else if (waypoints_.empty()) {
    stride_ = {};
  } else {
    const Vec2 way = unit(waypoints_.front() - position);
    if (dot(std::exchange(last_way_, way), way) < -0.3F) ++dithering_;
    stride_ = lerp(stride_, way, agility);
  }
  dithering_ -= dithering_ * rules_->per_tick(0.8F);
  return stride_;
}

Vec2 PathFollower::steer(Vec2 car, const Terrain& terrain) {
  const float radius = rules_->car.radius;
  while (waypoints_.size() > 1 && within(car, waypoints_.front(), 4 * radius)) waypoints_.pop_front();
  if (waypoints_.empty()) return {};
  const Angle wished = Angle::of(waypoints_.front() - car);
  for (const float degrees : {0.0F, 20.0F, -20.0F, 45.0F, -45.0F, 75.0F, -75.0F}) {
    const Vec2 way = (wished + Angle::degrees(degrees)).direction();
    if (is_walkable(terrain, car, car + way * (5 * radius), radius)) return way;
  }
  return wished.direction();
}

bool PathFollower::leads_into(const Box& box, Vec2 position) const {
  for (std::size_t i = 0; i < std::min<std::size_t>(2, waypoints_.size()); ++i) {
    const Vec2 next = waypoints_[i];
    const auto touch = first_touch({position, unit(next - position)}, box);
    if (touch && *touch <= distance(position, next)) return true;
    position = next;
  }
  return false;
}

void PathFollower::notice_if_blocked(Vec2 position, Random& random) {
  const bool blocked = stride_ != Vec2{} &&
                       within(position, last_position_, rules_->per_tick(rules_->player.crawling_speed) / 2);
  last_position_ = position;
  blocked_for_ = blocked ? blocked_for_ + 1 : 0;
  if (blocked_for_ < rules_->ticks(0.2F)) return;
  blocked_for_ = 0;
  sidestep_ = perpendicular(stride_) * (random.chance(0.5F) ? 1.0F : -1.0F) - stride_ * 0.3F;
  sidestep_left_ = rules_->ticks(random.between(0.2F, 0.5F));
  waypoints_.clear();
}

}  // namespace parlor::royale
