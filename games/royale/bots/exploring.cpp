#include <algorithm>

#include "royale/bots/tactics.hpp"

namespace parlor::royale::tactics {

namespace {

bool is_done_with(const Situation& s, Vec2 place) {
  return std::ranges::find(s.blackboard.searched, place) != s.blackboard.searched.end();
}

bool has_a_look_at(const Situation& s, const Building& building, Vec2 spot) {
  return building.roof.contains(s.here()) && !s.terrain.barrier_between(s.here(), spot);
}

}  // namespace

/// Visits a building's loot spawns, which an experienced player knows too.
bool search_building(Situation& s) {
  Blackboard& blackboard = s.blackboard;
  std::optional<Vec2> nearest;
  float reach = 0.45F * s.rules.view.size.x;
  for (const Building& building : s.terrain.map().buildings()) {
    if (!within(s.here(), building.roof.nearest_to(s.here()), reach)) continue;
    for (const Vec2 spot : building.loot_spots) {
      if (is_done_with(s, spot)) continue;
      const bool sought = spot == blackboard.search.place;
      const float away = distance(s.here(), spot) * (sought ? 0.5F : 1);
      if (has_a_look_at(s, building, spot) || (sought && s.now() > blackboard.search.until)) {
        blackboard.searched.push_back(spot);
      } else if (away < reach && is_worth_visiting(s, spot)) {
        nearest = spot;
        reach = away;
      }
    }
  }
  if (!nearest) return false;
  if (*nearest != blackboard.search.place) blackboard.search = {*nearest, s.after(10)};
  s.plan.goal = nearest;
  return true;
}

/// The bolder it is, the further it will go for one. Once it has the place in sight, it gathers as usual.
bool meet_airdrop(Situation& s) {
  const float reach = s.rules.view.size.x * (0.3F + 1.2F * s.blackboard.personality.confidence);
  for (const Airdrop& drop : s.snapshot.airdrops) {
    if (is_done_with(s, drop.place) || leader_of(s) || !within(s.here(), drop.place, reach) ||
        !s.is_safe(drop.place))
      continue;
    const bool there = within(s.here(), drop.place, s.rules.player.speed) &&
                       !s.terrain.barrier_between(s.here(), drop.place);
    if (there && s.now() > drop.lands) s.blackboard.searched.push_back(drop.place);
    s.plan.goal = there ? wander_in(s, {drop.place, 0}) : drop.place;
    return true;
  }
  return false;
}

bool follow_noise(Situation& s) {
  Destination& lead = s.blackboard.lead;
  for (int bearing = 0; bearing < bearing_count && !s.is_on(lead) && !leader_of(s); ++bearing) {
    if ((s.snapshot.heard & (1U << bearing)) == 0) continue;
    const Vec2 place = s.here() + bearing_angle(bearing).direction() * (2 * s.rules.player.speed);
    if (s.is_safe(place) && s.terrain.is_open(s.terrain.map().tile_of(place))) lead = {place, s.after(4)};
  }
  return s.follow(lead);
}

}  // namespace parlor::royale::tactics
