// What the interact key would do. The host acts on these, and the client shows them as a prompt.

#pragma once

#include <utility>

#include "royale/shared/body.hpp"

namespace parlor::royale {

inline bool in_reach(Vec2 from, Vec2 to, float reach, const Map& map) {
  return within(from, to, reach) && !map.wall_between(from, to);
}

/// The nearest pile in reach that there is room for, or else the nearest of any; null if none is in reach.
template <class Piles>
auto* pile_at_hand(const Body& body, Piles& piles, const Map& map, const Rules& rules) {
  decltype(&*piles.begin()) best = nullptr;
  const auto order = [&](const auto& pile) {
    return std::pair{!body.kit.has_room_for(pile.item, rules), length_squared(pile.position - body.position)};
  };
  for (auto& pile : piles) {
    if (!in_reach(body.position, pile.position, rules.player.pickup_reach, map)) continue;
    if (best == nullptr || order(pile) < order(*best)) best = &pile;
  }
  return best;
}

}  // namespace parlor::royale
