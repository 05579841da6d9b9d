// Server-side occlusion culling. The quadtree gives the candidates in a player's view box. Those under a roof
// or canopy, or behind smoke, are dropped, and the rest are tested against the shadows of walls
// (core/sight.hpp) from the player's position and, if they are moving, from a little ahead of it. vision.hpp
// states the rule.

#include "royale/sim/vision.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/select.hpp"

namespace parlor::royale {

namespace {

/// Ids are unique, so every way of sorting gives the same order.
std::span<const Located> in_order_of_id(std::span<Located> things, std::vector<Located>& room) {
  constexpr std::size_t few = 32;
  // A tree with one leaf keeps the order that it was given.
  if (std::ranges::is_sorted(things, {}, &Located::id)) return things;
  if (things.size() > few) std::ranges::sort(things, {}, &Located::id);
  if (things.size() > few) return things;

  // A thing's place is the number of smaller ids, and the compiler counts those several at a time.
  std::array<std::int32_t, few> ids;
  ids.fill(std::numeric_limits<std::int32_t>::max());
  std::ranges::transform(things, ids.begin(),
                         [](const Located& thing) { return static_cast<std::int32_t>(thing.id); });
  room.resize(few);
  for (const Located& thing : things) {
    std::int32_t place = 0;
    for (const std::int32_t id : ids)
      place += static_cast<std::int32_t>(id < static_cast<std::int32_t>(thing.id));
    room[place] = thing;
  }
  return std::span(room).first(things.size());
}

}  // namespace

void Vision::look(const Terrain& terrain, const Rules& rules, const Eye& eye) {
  terrain_ = &terrain;
  rules_ = &rules;
  vicinity_ = &terrain.map().vicinity_of(eye.position);
  lead_ = eye.lead;
  const Box here = Box::around(eye.position, rules.view.size * (eye.view_scale / 2));
  box_ = here.including(here.min + lead_).including(here.max + lead_);
  surroundings_ = box_.grown(2 * (rules.player.body_radius + rules.view.margin));
  stand_at(eye.position, from_here_);
  looked_ahead_ = false;

  smoke_.clear();
}

void Vision::look(const World& world, const Player& player) {
  look(world.terrain, world.rules, eye_of(player, world.rules));
  for (const Smoke& smoke : world.smokes) {
    const Circle cloud = smoke.at(moment_of(world.tick), world.rules);
    if (box_.grown(cloud.radius).contains(cloud.centre)) smoke_.push_back(cloud);
  }
}

void Vision::stand_at(Vec2 position, Viewpoint& viewpoint) {
  viewpoint.position = position;
  viewpoint.sight.look_from(position, terrain_->blockers_for(position, *vicinity_, indoor_blockers_),
                            surroundings_);
}

/// A building's shadow begins at the line between two of its corners, so it does not hide all of the inside.
bool Vision::is_under_cover(const Circle& thing, Vec2 viewpoint) const {
  const Map& map = terrain_->map();
  if (const Building* building = map.building_over(thing.centre)) return !building->roof.contains(viewpoint);
  const ObstacleId tree = terrain_->canopy_over(thing);
  return tree != ObstacleId::none && !within(from_here_.position, map[tree].centre, map[tree].canopy);
}

std::size_t Vision::keep_visible(const Viewpoint& viewpoint, std::span<Located> things, float radius) const {
  const std::size_t past_walls = viewpoint.sight.keep_visible(things, radius + rules_->view.margin);
  return move_to_front_unless(
      things.first(past_walls), [](const Located& thing) { return thing.mark != 0; },
      [&](const Located& thing) { return is_under_cover({thing.position, radius}, viewpoint.position); });
}

bool Vision::sees_smoke(const Circle& cloud) const {
  if (!box_.grown(cloud.radius).contains(cloud.centre)) return false;
  // A sight test goes by a thing's width at its centre, and the near side of a cloud is far from that.
  const Vec2 eye = from_here_.position;
  const Vec2 near_side = cloud.centre + unit(eye - cloud.centre) * cloud.radius;
  return cloud.contains(eye) || from_here_.sight.sees(cloud) ||
         from_here_.sight.sees({near_side, cloud.radius / 2});
}

bool Vision::sees(const Circle& thing) {
  Located only{.position = thing.centre, .mark = 1};
  return box_.grown(thing.radius).contains(thing.centre) && !uncovered({&only, 1}, thing.radius).empty();
}

std::span<const Located> Vision::sees_among(const Quadtree& things, float radius) {
  if (things.empty()) return {};
  const std::span<Located> near = things.find(box_.grown(radius), found_);
  return near.empty() ? near : in_order_of_id(uncovered(near, radius), sorted_);
}

std::span<const Located> Vision::hears_among(const Quadtree& things) {
  if (rules_->view.earshot <= 0) return {};
  const Circle earshot{from_here_.position, rules_->view.earshot};
  const std::span<Located> near = things.find(Box::around(earshot.centre, earshot.radius), found_);
  return near.first(
      move_to_front(near, [&](const Located& thing) { return earshot.contains(thing.position); }));
}

std::span<Located> Vision::uncovered(std::span<Located> things, float radius) {
  if (things.empty() || !rules_->view.occlusion) return things;
  std::size_t shown = keep_visible(from_here_, things, radius);
  if (shown < things.size() && lead_ != Vec2{})
    shown += keep_visible(from_ahead(), things.subspan(shown), radius);

  const Vec2 eye = from_here_.position;
  for (const Circle& cloud : smoke_) {
    shown = move_to_front(things.first(shown), [&](const Located& thing) {
      return cloud.radius <= radius || within(eye, thing.position, rules_->smoke.sight) ||
             !passes_within(eye, thing.position, cloud.centre, cloud.radius - radius);
    });
  }
  return things.first(shown);
}

const Vision::Viewpoint& Vision::from_ahead() {
  if (!std::exchange(looked_ahead_, true)) {
    // The eye stops just short of any wall or closed door in its way.
    constexpr float clearance = 4;
    const Ray ahead{from_here_.position, unit(lead_)};
    const float reach = terrain_->range_to_barrier(ahead, length(lead_) + clearance) - clearance;
    stand_at(ahead.at(std::max(0.0F, reach)), from_ahead_);
  }
  return from_ahead_;
}

}  // namespace parlor::royale
