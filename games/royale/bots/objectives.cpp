// Playing for the goal, and pacing a battle royale.

#include <algorithm>
#include <array>

#include "royale/bots/tactics.hpp"

namespace parlor::royale::tactics {

namespace {

/// The share of the players that an evenly paced match has left, at each tenth of the zone's whole time.
constexpr std::array even_pace{1.0F, 1.0F, 0.92F, 0.77F, 0.61F, 0.45F, 0.3F, 0.18F, 0.09F, 0.02F, 0.0F};

/// From -1 to 1.
float overcrowding(const Situation& s) {
  Ticks whole = 0;
  for (const ZonePhase& phase : s.rules.zone) whole += phase.wait + phase.shrink;
  const float tenths =
      10 * moment_of(s.now()) / (static_cast<float>(whole) * zone_pace(s.terrain.map().size(), s.rules));
  const auto step = std::min<std::size_t>(floor_to_int(tenths), even_pace.size() - 2);
  const float into = std::min(1.0F, tenths - static_cast<float>(step));
  const float expected = static_cast<float>(s.blackboard.match.players) *
                         (even_pace[step] + (even_pace[step + 1] - even_pace[step]) * into);
  return std::clamp((static_cast<float>(s.snapshot.alive) - expected) / (1 + expected / 10), -1.0F, 1.0F);
}

}  // namespace

Restraint restraint_for(const Situation& s) {
  if (!s.rules.paces_fights || has_respawns(s.goal())) return Restraint::none;
  const float eagerness = (1 + overcrowding(s)) / 2;
  if (eagerness < 0.4F) return Restraint::any;
  const bool is_bold = s.blackboard.personality.confidence >= 1 - eagerness * eagerness * eagerness;
  return is_bold ? Restraint::none : Restraint::from_afar;
}

/// Makes for the nearest enemy that the map shows, or has lately shown.
bool seek_enemies(Situation& s) {
  const bool is_hunter = s.goal() == Goal::infection
                             ? s.snapshot.side == infected
                             : has_respawns(s.goal()) || (s.rules.paces_fights && wants_a_fight(s));
  if (!is_hunter) return false;
  const Map& map = s.terrain.map();
  const auto away = [&](TilePos tile) { return distance(s.here(), map.centre_of(tile)); };
  if (!s.snapshot.spotted.empty()) {
    const Vec2 nearest = map.centre_of(std::ranges::min(s.snapshot.spotted, {}, away));
    if (s.is_safe(nearest)) s.blackboard.quarry = {nearest, s.after(8)};
  }
  if (s.follow(s.blackboard.quarry)) return true;
  s.blackboard.quarry.until = long_ago;
  const Circle& next = s.snapshot.zone.to;
  s.plan.goal = wander_in(s, {next.centre, (has_respawns(s.goal()) ? 0.4F : 0.6F) * next.radius});
  return true;
}

/// It fights from the hill, and on the way there.
bool hold_hill(Situation& s) {
  const Circle& hill = s.snapshot.scores.hill;
  if (s.goal() != Goal::hill || !is_armed(s)) return false;
  s.plan.goal = wander_in(s, {hill.centre, 0.7F * hill.radius});
  return true;
}

/// A survivor backs away, firing.
bool keep_from_infected(Situation& s) {
  if (s.goal() != Goal::infection || s.snapshot.side == infected || s.foe == nullptr) return false;
  if (s.in_view(*s.foe) && is_armed(s) && !within(s.here(), s.foe->position, s.rules.player.speed))
    return false;
  s.plan.goal = cover_from(s, s.foe->position);
  return true;
}

}  // namespace parlor::royale::tactics
