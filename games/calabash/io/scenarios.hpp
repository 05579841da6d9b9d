#pragma once

#include "calabash/sim/rules.hpp"
#include "engine/content_reader.hpp"

namespace parlor::calabash {

/// The part of a rules file that has terrain, goals, arenas and chapters.
void read_scenarios(const ContentValue& file, Rules& rules);

}  // namespace parlor::calabash
