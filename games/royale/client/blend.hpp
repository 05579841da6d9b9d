// Where moving things are between two views, or two records of a replay.

#pragma once

#include <algorithm>
#include <vector>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

template <class Thing>
void move_toward(Thing& thing, const Thing& next, float share) {
  thing.position = lerp(thing.position, next.position, share);
  if constexpr (requires { thing.aim; }) thing.aim = lerp(thing.aim, next.aim, share);
  if constexpr (requires { thing.heading; }) thing.heading = lerp(thing.heading, next.heading, share);
}

/// Those of the earlier list. One that the later list lacks stays where it was.
template <class Thing>
std::vector<Thing> blend_by_key(std::vector<Thing> earlier, const std::vector<Thing>& later, float share) {
  for (Thing& thing : earlier) {
    const auto next = std::ranges::find(later, thing.key, &Thing::key);
    if (next != later.end()) move_toward(thing, *next, share);
  }
  return earlier;
}

/// For two lists of the same things in the same order.
template <class Thing>
std::vector<Thing> blend_in_order(std::vector<Thing> earlier, const std::vector<Thing>& later, float share) {
  for (std::size_t i = 0; i < earlier.size(); ++i) move_toward(earlier[i], later[i], share);
  return earlier;
}

}  // namespace parlor::royale
