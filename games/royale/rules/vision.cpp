#include "royale/rules/vision.hpp"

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
  if (things.size() > few) std::ranges::sort(things, {}, &Located::id);
  if (things.size() > few || things.size() < 2) return things;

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
  map_ = &terrain.map();
  rules_ = &rules.view;
  vicinity_ = &map_->vicinity_of(eye.position);
  position_ = eye.position;
  lead_ = eye.lead;
  const Box here = Box::around(position_, rules.view.size * (eye.view_scale / 2));
  box_ = here.including(here.min + lead_).including(here.max + lead_);
  surroundings_ = box_.grown(2 * (rules.player.body_radius + rules.view.margin));
  from_here_.look_from(position_, vicinity_->walls, surroundings_);
  looked_ahead_ = false;

  canopies_.clear();
  for_each_that(
      vicinity_->canopies,
      [box = box_](const Canopy& one) { return box.grown(one.cover.radius).contains(one.cover.centre); },
      [&](const Canopy& one) {
        if (terrain.stands(one.tree) && !one.cover.contains(position_)) canopies_.push_back(one.cover);
      });
}

bool Vision::sees(const Circle& thing) {
  Located only{thing.centre};
  return box_.grown(thing.radius).contains(thing.centre) && !uncovered({&only, 1}, thing.radius).empty();
}

std::span<const Located> Vision::sees_among(const Quadtree& things, float radius) {
  return in_order_of_id(uncovered(things.find(box_.grown(radius), found_), radius), sorted_);
}

std::span<Located> Vision::uncovered(std::span<Located> things, float radius) {
  if (things.empty() || !rules_->occlusion) return things;
  const float widened = radius + rules_->margin;
  std::size_t past_walls = from_here_.sift(things, widened);
  if (past_walls < things.size() && lead_ != Vec2{})
    past_walls += from_ahead().sift(things.subspan(past_walls), widened);

  return things.first(move_to_front(things.first(past_walls), [this, radius](const Located& thing) {
    int covers = 0;
    for (const Circle& canopy : canopies_) {
      const float slack = canopy.radius - radius;
      covers += static_cast<int>(length_squared(thing.position - canopy.centre) <= slack * std::abs(slack));
    }
    return covers == 0;
  }));
}

const Sight& Vision::from_ahead() {
  if (!std::exchange(looked_ahead_, true)) {
    // The eye stops just short of any wall in its way.
    constexpr float clearance = 4;
    const Ray ahead{position_, unit(lead_)};
    const float reach = map_->range_to_wall(ahead, length(lead_) + clearance) - clearance;
    from_ahead_.look_from(ahead.at(std::max(0.0F, reach)), vicinity_->walls, surroundings_);
  }
  return from_ahead_;
}

}  // namespace parlor::royale
