#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "royale/bots/aimer.hpp"
#include "royale/bots/memory.hpp"

namespace parlor::royale {

/// What sets one bot apart from another of the same difficulty.
struct Personality {
  float confidence = 0;  ///< From 0 to 1: the higher, the less it wants to have before it picks a fight.
  std::vector<float> weapon_preference;  ///< How much it likes each weapon.
};

/// A place that a bot sticks to for a while, so that it does not dither.
struct Destination {
  Vec2 place;
  Tick until = long_ago;
};

/// What everybody is told before a match.
struct MatchFacts {
  Goal goal = Goal::survive;
  int players = 0;
  Flight flight;
};

/// What lasts from one decision to the next.
struct Blackboard {
  MatchFacts match;
  Personality personality;
  Random random;
  Vec2 spawn;
  Memory memory;
  Destination roaming;
  Destination refuge;
  Destination footwork;
  Destination hideout;
  Destination committed_goal;  ///< The goal that it committed to after oscillating.
  Destination escape;  ///< From a spot where it has dithered.
  Destination lead;  ///< Toward a shot that it heard.
  Destination journey;  ///< Where it is driving to.
  Destination milestone;  ///< Where its car was, and when it counts as stuck if it is still near there.
  Tick sets_off{};  ///< When it stops waiting for its team to get in.
  Tick next_drive{};
  Tick next_throw{};
  Destination quarry;  ///< Where the map last showed an enemy.
  Destination search;  ///< The part of a building that it is on its way to look at.
  std::vector<Vec2> searched;  ///< Such parts, and airdrops, that it is done with.
  std::deque<std::pair<Tick, Vec2>> footprints;  ///< Where it was at each recent decision.
  Key pile_sought = 0;
  Tick pile_deadline{};
  std::optional<TilePos> ping_answered;
  bool tactical = false;  ///< Whether it uses its best tactics for now. Drawn against `Skill::tactics`.
  Tick next_tactics_roll{};
};

/// Which fights a bot does not start, to keep a match to its pace.
enum class Restraint : std::uint8_t { none, from_afar, any };

struct Plan {
  std::optional<Vec2> goal;
  std::optional<AimTarget> mark;
  Action action;
};

/// What the behaviour tree works on during one decision.
struct Situation {
  const Rules& rules;
  const Snapshot& snapshot;
  const Terrain& terrain;  ///< As the bot last saw it.
  Blackboard& blackboard;
  const Foe* foe = nullptr;  ///< The enemy that matters most, in view or remembered.
  Restraint restraint = Restraint::none;
  Plan plan;

  [[nodiscard]] const Body& self() const { return snapshot.self; }
  [[nodiscard]] Vec2 here() const { return snapshot.self.position; }
  [[nodiscard]] Tick now() const { return snapshot.tick; }
  [[nodiscard]] Tick after(float seconds) const { return now() + rules.ticks(seconds); }
  [[nodiscard]] bool in_view(const Foe& one) const { return one.seen_at == now() && now() >= one.reacts_at; }
  [[nodiscard]] Goal goal() const { return blackboard.match.goal; }
  [[nodiscard]] bool in_truce() const { return since_start(now()) < rules.truce && !has_respawns(goal()); }
  [[nodiscard]] bool only_defends() const { return restraint != Restraint::none || in_truce(); }
  [[nodiscard]] bool may_attack(const Foe& one) const {
    const bool is_too_close = within(here(), one.position, 0.4F * rules.player.speed);
    return one.hostile || !only_defends() || (is_too_close && !in_truce() && restraint != Restraint::any);
  }
  [[nodiscard]] bool can_stand_at(Vec2 place) const {
    return terrain.settle({place, rules.player.body_radius}) == place;
  }
  /// Inside the zone, and not about to be outside it.
  [[nodiscard]] bool is_safe(Vec2 place) const {
    const Circle zone = snapshot.zone.at(after(6));
    return Circle{zone.centre, std::max(zone.radius - rules.player.body_radius, 0.0F)}.contains(place);
  }
  [[nodiscard]] bool is_on(const Destination& destination) const {
    return now() < destination.until && !within(here(), destination.place, 1.5F * rules.player.body_radius);
  }

  /// Makes the destination the goal, unless it has been reached or has expired.
  bool follow(const Destination& destination) {
    if (is_on(destination)) plan.goal = destination.place;
    return is_on(destination);
  }
  void hold(Slot slot) {
    if (self().inventory.held != slot) plan.action = {Verb::hold, std::to_underlying(slot)};
  }

  /// The standing obstacle nearest to the bot, within `reach`, that `wanted` accepts.
  template <class Wanted>
  [[nodiscard]] const Obstacle* nearest_obstacle(float reach, Wanted wanted) const {
    const Map& map = terrain.map();
    const Obstacle* best = nullptr;
    for (const TilePos chunk : map.chunks_of(Box::around(here(), reach))) {
      for (const ObstacleId id : map.obstacles_in(chunk)) {
        if (!terrain.stands(id) || !within(here(), map[id].centre, reach) || !wanted(map[id])) continue;
        best = &map[id];
        reach = distance(here(), best->centre);
      }
    }
    return best;
  }
};

}  // namespace parlor::royale
