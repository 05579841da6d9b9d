#include "royale/rules/vision.hpp"

#include <algorithm>
#include <utility>

namespace parlor::royale {

void Vision::look(const Terrain& terrain, const Rules& rules, const Eye& eye) {
  terrain_ = &terrain;
  rules_ = &rules.view;
  position_ = eye.position;
  lead_ = eye.lead;
  const Box here = Box::around(position_, rules.view.size * (eye.view_scale / 2));
  box_ = here.including(here.min + lead_).including(here.max + lead_);
  surroundings_ = box_.grown(2 * (rules.player.body_radius + rules.view.margin));
  walls_ = terrain.map().wall_boxes_near(position_);
  canopy_above_ = terrain.canopy_over({position_, 0});
  from_here_.look_from(position_, walls_, surroundings_);
  looked_ahead_ = false;
}

std::span<const Quadtree::Entry> Vision::sees_among(const Quadtree& things, float radius) {
  things.find(box_.grown(radius), found_);
  std::erase_if(found_,
                [&](const Quadtree::Entry& entry) { return !is_uncovered({entry.position, radius}); });
  // Ids are unique, so every sort gives the same order.
  std::ranges::sort(found_, {}, &Quadtree::Entry::id);
  return found_;
}

bool Vision::is_uncovered(const Circle& thing) {
  if (!rules_->occlusion) return true;
  const Circle widened{thing.centre, thing.radius + rules_->margin};
  if (!from_here_.sees(widened) && !shows_from_ahead(widened)) return false;
  const ObstacleId canopy = terrain_->canopy_over(thing);
  return canopy == ObstacleId::none || canopy == canopy_above_;
}

bool Vision::shows_from_ahead(const Circle& thing) {
  if (lead_ == Vec2{}) return false;
  if (!std::exchange(looked_ahead_, true)) {
    // The eye stops just short of any wall in its way.
    constexpr float clearance = 4;
    const Ray ahead{position_, unit(lead_)};
    const float reach = terrain_->map().range_to_wall(ahead, length(lead_) + clearance) - clearance;
    from_ahead_.look_from(ahead.at(std::max(0.0F, reach)), walls_, surroundings_);
  }
  return from_ahead_.sees(thing);
}

}  // namespace parlor::royale
