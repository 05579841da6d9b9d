#include <algorithm>

#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"

namespace parlor::royale::tactics {

namespace {

/// Anywhere on land is as likely as anywhere else, so that bots spread out. In a war each side keeps to its
/// own side of the plane's way.
Vec2 choose_landing(Situation& s) {
  constexpr int most_tries = 40;
  const Map& map = s.terrain.map();
  const Flight& flight = s.blackboard.match.flight;
  const Vec2 middle{map.size() / 2, map.size() / 2};
  Vec2 place = middle;
  for (int tries = 0; tries < most_tries; ++tries) {
    place = s.blackboard.random.point_in({middle, 0.52F * map.size()});
    const bool is_left = cross(flight.to - flight.from, place - middle) < 0;
    const bool is_own_side = s.goal() != Goal::war || is_left == (s.snapshot.side == TeamId{0});
    const TilePos tile = map.tile_of(place);
    if (is_own_side && !map.is_wall(tile) && !map.is_waterside(tile)) break;
  }
  return place;
}

}  // namespace

/// A leader chooses a place on the map, as a person would, and the others follow.
bool parachute(Situation& s) {
  if (!s.self().airborne()) return false;
  const Descent& descent = s.snapshot.descent;
  s.blackboard.spawn = descent.landing;
  if (s.self().air == Air::aboard && !descent.chosen && !descent.follows)
    s.plan.action = {.verb = Verb::ping, .place = s.terrain.map().tile_of(choose_landing(s))};
  return true;
}

bool call_back_dead(Situation& s) {
  if (std::ranges::count(s.snapshot.team, Life::dead, &Mate::life) == 0 || leader_of(s)) return false;
  const std::vector<Vec2>& beacons = s.terrain.map().landscape().beacons;
  float reach = 1.5F * s.rules.view.size.x;
  for (std::size_t i = 0; i < beacons.size(); ++i) {
    if (is_among(i, s.snapshot.spent_beacons) || !within(s.here(), beacons[i], reach) ||
        !s.is_safe(beacons[i]))
      continue;
    s.plan.goal = beacons[i];
    reach = distance(s.here(), beacons[i]);
  }
  if (!s.plan.goal) return false;
  if (reach < s.rules.team.revive_reach / 2) s.plan = {.action = {Verb::call}};
  return true;
}

}  // namespace parlor::royale::tactics
