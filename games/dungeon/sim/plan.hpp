#pragma once

#include "dungeon/sim/content.hpp"
#include "engine/options.hpp"

namespace parlor::dungeon {

constexpr int most_floors = 9;
constexpr int most_heroes = 4;

/// All that decides a run before it begins.
struct Plan {
  std::uint32_t seed = 0;
  std::string size = "medium";
  std::string difficulty = "normal";
  std::string theme = "mixed";  ///< One that is not in the content gives each floor another.
  int floors = 1;
  Ruleset ruleset = Ruleset::classic;
  int heroes = 1;
  std::string first_class;  ///< The other heroes get the classes that follow it.
};

std::vector<OptionSpec> plan_options(const Content& content);
/// `chance` makes the seed, if none was chosen.
Plan plan_from(const Options& options, std::uint64_t chance);
/// Which floor of the full descent a floor of Modern is as hard as. A shorter game gets there in longer
/// strides.
constexpr int depth_of(const Plan& plan, int floor) {
  return std::clamp(1 + (floor - 1) * (most_floors - 1) / std::max(2, plan.floors - 1), 1, most_floors);
}
const Difficulty& difficulty_of(const Plan& plan, const Content& content);

}  // namespace parlor::dungeon
