// Server-side occlusion culling. A `DiscList` gives the candidates in a player's view box. Those under a roof
// or canopy, or behind smoke, are dropped, and the rest are tested against the shadows of walls
// (core/sight.hpp) from the player's position and, if they are moving, from a little ahead of it. vision.hpp
// states the rule.

#include "royale/sim/vision.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/select.hpp"

namespace parlor::royale {

namespace {

/// The wedge from an eye through the outer face of an opening.
class Wedge {
 public:
  Wedge(Vec2 eye, const Opening& opening)
      : eye_(eye), first_(unit(opening.jambs[0] - eye)), last_(unit(opening.jambs[1] - eye)) {}

  /// Which of a group of the batch touch it, each counted as `margin` larger than it is.
  [[nodiscard]] std::uint64_t touches(const DiscBatch& batch, std::size_t group, float margin) const {
    const Lanes x = batch.x[group] - eye_.x;
    const Lanes y = batch.y[group] - eye_.y;
    const Lanes reach = batch.radius[group] + margin;
    return std::uint64_t{
               bits_of((first_.x * y - first_.y * x >= -reach) & (last_.x * y - last_.y * x <= reach))}
           << (group * lane_count);
  }

 private:
  Vec2 eye_;
  Vec2 first_;
  Vec2 last_;
};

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
  canopy_ = canopy_over(terrain, {eye.position, 0});
  smoke_.clear();
  airborne_ = false;
}

void Vision::look(const World& world, const Player& player) {
  look(world.terrain, world.rules, eye_of(player, world.rules));
  airborne_ = player.body.airborne();
  for (const Smoke& smoke : world.smokes) {
    const Circle cloud = smoke.at(moment_of(world.tick), world.rules);
    if (box_.grown(cloud.radius).contains(cloud.centre)) smoke_.push_back(cloud);
  }
}

void Vision::stand_at(Vec2 position, Viewpoint& viewpoint) {
  viewpoint.position = position;
  viewpoint.roof = roof_over(terrain_->map(), position);
  viewpoint.sight.look_from(position, terrain_->blockers_for(position, *vicinity_, indoor_blockers_),
                            surroundings_);
}

bool Vision::sees_smoke(const Circle& cloud) const {
  if (airborne_ || !box_.grown(cloud.radius).contains(cloud.centre)) return false;
  // A sight test goes by a thing's width at its centre, and the near side of a cloud is far from that.
  const Vec2 eye = from_here_.position;
  const Vec2 near_side = cloud.centre + unit(eye - cloud.centre) * cloud.radius;
  return cloud.contains(eye) || from_here_.sight.sees(cloud) ||
         from_here_.sight.sees({near_side, cloud.radius / 2});
}

bool Vision::sees(const Circle& thing) {
  if (!box_.grown(thing.radius).contains(thing.centre)) return false;
  batch_.hold_only(thing, cover_over(*terrain_, thing));
  return seen_in_batch() != 0;
}

std::span<const std::uint32_t> Vision::sees_among(const DiscList& things) {
  const std::span<std::uint32_t> near = things.near(box_, found_);
  std::size_t seen = 0;
  for (std::size_t first = 0; first < near.size(); first += DiscBatch::capacity) {
    const auto indices = near.subspan(first, std::min(DiscBatch::capacity, near.size() - first));
    things.gather(indices, batch_);
    for_each_bit(seen_in_batch(), [&](int i) { near[seen++] = indices[i]; });
  }
  return near.first(seen);
}

std::uint64_t Vision::seen_in_batch() {
  std::uint64_t wanted = batch_.touching(box_);
  if (!rules_->view.occlusion) return wanted;
  if (airborne_) return 0;
  wanted &= batch_.marked([this](LaneMask cover) { return (cover >= no_cover) | (cover == canopy_); });
  const std::uint64_t in_other_buildings = wanted & batch_.marked([this](LaneMask cover) {
    return (cover > no_cover) & (cover != from_here_.roof);
  });
  wanted &= ~in_other_buildings;
  std::uint64_t seen = from_here_.sight.sees_among(batch_, wanted, rules_->view.margin);
  if (seen != wanted && lead_ != Vec2{}) seen |= seen_from(from_ahead(), wanted & ~seen);
  if (in_other_buildings != 0) seen |= seen_through_openings(from_here_.position, in_other_buildings);
  if (!smoke_.empty())
    for_each_bit(seen, [&](int i) { seen ^= std::uint64_t{is_behind_smoke(batch_[i])} << i; });
  return seen;
}

std::uint64_t Vision::seen_from(const Viewpoint& viewpoint, std::uint64_t wanted) const {
  wanted &= batch_.marked([&](LaneMask cover) { return (cover <= no_cover) | (cover == viewpoint.roof); });
  return viewpoint.sight.sees_among(batch_, wanted, rules_->view.margin);
}

/// Building by building: only if a thing is in line with an opening are that building's shadows worked out.
std::uint64_t Vision::seen_through_openings(Vec2 eye, std::uint64_t wanted) {
  const ViewRules& view = rules_->view;
  std::uint64_t seen = 0;
  while (wanted != 0) {
    const auto first = static_cast<std::size_t>(std::countr_zero(wanted));
    const Cover roof = batch_.mark[first / lane_count][first % lane_count];
    const std::uint64_t inside = wanted & batch_.marked([&](LaneMask cover) { return cover == roof; });
    wanted &= ~inside;
    const Building& building = terrain_->map().buildings()[roof - 1];
    if (!within(eye, building.roof.nearest_to(eye), view.window_reach)) continue;

    std::uint64_t in_line = 0;
    const std::size_t last = std::bit_width(inside) - 1;
    for (const Opening& opening : building.openings) {
      if (!terrain_->can_look_in(opening, eye)) continue;
      const Wedge wedge(eye, opening);
      for (std::size_t group = first / lane_count; group <= last / lane_count; ++group)
        in_line |= wedge.touches(batch_, group, view.margin);
    }
    in_line &= inside;
    if (in_line == 0) continue;
    const Box area = building.roof.including(eye).grown(2 * view.margin);
    blockers_into_building_.clear();
    for (const Box& blocker : terrain_->blockers_for(eye, *vicinity_, indoor_blockers_)) {
      if (blocker.overlaps(area)) blockers_into_building_.push_back(blocker);
    }
    terrain_->open_up(building, blockers_into_building_);
    into_building_.look_from(eye, blockers_into_building_, area);
    seen |= into_building_.sees_among(batch_, in_line, view.margin);
  }
  return seen;
}

bool Vision::is_behind_smoke(const Circle& thing) const {
  const Vec2 eye = from_here_.position;
  const auto hides = [&](const Circle& cloud) {
    return cloud.radius > thing.radius &&
           passes_within(eye, thing.centre, cloud.centre, cloud.radius - thing.radius);
  };
  return !within(eye, thing.centre, rules_->smoke.sight) && std::ranges::any_of(smoke_, hides);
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
