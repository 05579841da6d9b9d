#include <algorithm>
#include <tuple>
#include <utility>

#include "royale/bots/path_follower.hpp"
#include "royale/bots/tactics.hpp"

namespace parlor::royale::tactics {

namespace {

constexpr std::uint8_t thumbs_up = 1;

const Mate* nearest_mate(const Situation& s, Life life) {
  const Mate* best = nullptr;
  for (std::size_t i = 0; i < s.snapshot.team.size(); ++i) {
    const Mate& mate = s.snapshot.team[i];
    if (i + 1 == s.snapshot.self_looks.mate || mate.life != life) continue;
    if (best == nullptr || distance(s.here(), mate.position) < distance(s.here(), best->position))
      best = &mate;
  }
  return best;
}

/// Whether it has kept to one small patch for longer than breaking a crate takes.
bool has_lingered(Situation& s) {
  auto& footprints = s.blackboard.footprints;
  if (s.self().task == Task::reviving || s.self().task == Task::calling) footprints.clear();
  footprints.emplace_back(s.now(), s.here());
  if (s.now() - footprints.front().first < s.rules.ticks(3.2F)) return false;
  footprints.pop_front();
  Box patch{s.here(), s.here()};
  for (const auto& footprint : footprints) patch = patch.including(footprint.second);
  return within(patch.min, patch.max, 6 * s.rules.player.body_radius);
}

Circle well_inside(const Circle& zone) { return {zone.centre, 0.85F * zone.radius}; }

}  // namespace

Vec2 wander_in(Situation& s, Circle area) {
  area.radius = std::max(area.radius, 2 * s.terrain.map().tile_size());
  Destination& destination = s.blackboard.roaming;
  if (s.is_on(destination) && Circle{area.centre, 1.2F * area.radius}.contains(destination.place))
    return destination.place;

  // Of a few places, the nearest that is a real walk away and clear of any enemy.
  constexpr int places_tried = 10;
  const float a_walk = std::min(2 * s.rules.player.speed, area.radius);
  float best_cost = 1e9F;
  destination = {area.centre, s.after(12)};
  for (int i = 0; i < places_tried; ++i) {
    const Vec2 place = s.blackboard.random.point_in(area);
    if (!s.terrain.is_open(s.terrain.map().tile_of(place))) continue;
    float cost = std::abs(distance(s.here(), place) - a_walk);
    if (s.foe != nullptr && dot(place - s.here(), s.foe->position - s.here()) > 0) cost += 4 * a_walk;
    if (cost < best_cost) std::tie(destination.place, best_cost) = std::pair{place, cost};
  }
  return destination.place;
}

bool is_worth_visiting(const Situation& s, Vec2 place) {
  const auto leader = leader_of(s);
  return s.is_safe(place) && (!leader || within(place, *leader, s.rules.view.size.y / 2));
}

std::optional<Vec2> leader_of(const Situation& s) {
  const auto& team = s.snapshot.team;
  const auto leader = std::ranges::find(team, Life::standing, &Mate::life);
  if (leader == team.end() || leader - team.begin() + 1 == s.snapshot.self_looks.mate) return std::nullopt;
  return leader->position;
}

bool zone_is_closing(Situation& s) {
  const ZoneSchedule& zone = s.snapshot.zone;
  const float outside_by = distance(s.here(), zone.to.centre) - zone.to.radius;
  if (outside_by <= 0) return false;
  // The way round the walls is longer than the straight line.
  const float seconds_needed =
      2 * outside_by / s.rules.player.speed + 6 * (1.5F - s.blackboard.personality.confidence);
  return !s.is_safe(s.here()) || (zone.to.radius > 0 && s.after(seconds_needed) > zone.ends);
}

bool make_for_zone(Situation& s) {
  s.plan.goal = wander_in(s, well_inside(s.snapshot.zone.to));
  return true;
}

/// Two goals can make a bot oscillate, as at the edge of the zone. Going somewhere else ends that.
bool get_unstuck(Situation& s) {
  Blackboard& blackboard = s.blackboard;
  const float radius = s.rules.player.body_radius;
  if (has_lingered(s) && !s.is_on(blackboard.escape)) {
    constexpr int places_tried = 12;
    for (int i = 0; i < places_tried; ++i) {
      const Vec2 place = s.here() + blackboard.random.angle().direction() * (9 * radius);
      if (!is_walkable(s.terrain, s.here(), place, radius)) continue;
      blackboard.escape = {place, s.after(1.2F)};
      if (s.is_safe(place)) break;
    }
    // Among furniture there may be no straight way, so it finds a path to open ground.
    if (!s.is_on(blackboard.escape) && s.terrain.map().building_over(s.here()) != nullptr)
      blackboard.escape = {s.terrain.map().landing_ground_near(s.here()), s.after(2)};
    blackboard.roaming.until = long_ago;
  }
  return s.follow(blackboard.escape);
}

bool keep_to_goal(Situation& s) { return s.follow(s.blackboard.committed_goal); }

void circle_trunk(Situation& s, const Obstacle& tree) {
  const Vec2 outward = unit(s.here() - tree.centre);
  s.plan.goal = tree.centre + unit(outward + perpendicular(outward) * 0.8F) *
                                  (tree.radius + 1.7F * s.rules.player.body_radius);
}

/// Once it has what it needs, a bot spends some of its time out of sight under a tree, or in a bush.
bool hide_in_cover(Situation& s) {
  Destination& hideout = s.blackboard.hideout;
  const Obstacle* tree = s.nearest_obstacle(2 * s.rules.player.speed, [&](const Obstacle& one) {
    return one.canopy > 0 && s.snapshot.zone.to.contains(Circle{one.centre, one.canopy});
  });
  if (tree == nullptr || !s.self().inventory[Slot::first_gun].present()) return false;
  const float rest = 4 + 14 * s.blackboard.personality.confidence;
  if (s.now() > hideout.until + s.rules.ticks(rest))
    hideout = {tree->centre, s.after(s.blackboard.random.between(6.0F, 16.0F))};
  if (s.now() > hideout.until || tree->centre != hideout.place) return false;
  circle_trunk(s, *tree);
  return true;
}

bool crawl_to_team(Situation& s) {
  if (s.self().life != Life::knocked) return false;
  const Mate* mate = nearest_mate(s, Life::standing);
  if (mate != nullptr && !within(s.here(), mate->position, 0.7F * s.rules.team.revive_reach))
    s.plan.goal = mate->position;
  return true;
}

bool revive_mate(Situation& s) {
  const Mate* patient = nearest_mate(s, Life::knocked);
  if (patient == nullptr || !s.is_safe(patient->position)) return false;
  if (!within(s.here(), patient->position, 0.7F * s.rules.team.revive_reach) ||
      s.terrain.barrier_between(s.here(), patient->position)) {
    s.plan.goal = patient->position;
  } else {
    s.plan.action = {Verb::interact};
  }
  return true;
}

bool answer_ping(Situation& s) {
  for (const Mate& mate : s.snapshot.team) {
    if (!mate.ping) continue;
    const Vec2 place = s.terrain.map().centre_of(*mate.ping);
    if (std::exchange(s.blackboard.ping_answered, mate.ping) != mate.ping)
      s.plan.action = {Verb::emote, thumbs_up};
    s.plan.goal = wander_in(s, {place, 0});
    return true;
  }
  return false;
}

bool keep_up(Situation& s) {
  const auto leader = leader_of(s);
  if (!leader) return false;
  const float leash = s.rules.player.speed;
  s.plan.goal = within(s.here(), *leader, 1.5F * leash) ? wander_in(s, {*leader, leash}) : *leader;
  return true;
}

bool roam(Situation& s) {
  const ZoneSchedule& zone = s.snapshot.zone;
  const Circle next = well_inside(zone.to);
  // Inside the next circle it explores nearby; outside, it drifts in.
  const float nearby = 3 * s.rules.player.speed;
  if (s.is_on(s.blackboard.roaming) && s.is_safe(s.blackboard.roaming.place)) {
    s.plan.goal = s.blackboard.roaming.place;
  } else if (next.radius <= nearby) {
    s.plan.goal = wander_in(s, next);
  } else {
    const float out = std::max(0.0F, distance(s.here(), next.centre) - (next.radius - nearby));
    s.plan.goal = wander_in(s, {s.here() + unit(next.centre - s.here()) * std::min(out, nearby / 2), nearby});
  }
  return true;
}

}  // namespace parlor::royale::tactics
