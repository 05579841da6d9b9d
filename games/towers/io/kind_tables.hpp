// The parts of a rules file that describe kinds of thing.

#pragma once

#include "engine/content_reader.hpp"
#include "towers/shared/scenario.hpp"

namespace parlor::towers {

constexpr int largest_value = 100'000;
constexpr float longest_reach = 1000;

/// A value that is left out is something that this mode or kind does not have.
inline int steps_if_any(const ContentValue& value) { return value.whole_if_any(1, longest_wait).value_or(0); }

/// Fills in the towers and enemies and, outside Classic, the units, powers, heroes, spells and devices.
void read_kinds(const ContentValue& table, Scenario& scenario);

}  // namespace parlor::towers
