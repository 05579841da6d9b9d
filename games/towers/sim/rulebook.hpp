#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/calendar.hpp"
#include "towers/shared/scenario.hpp"

namespace parlor::towers {

/// How much the bot puts into income.
struct IncomePlan {
  int mines = 0;
  int guards_per_mine = 0;  ///< The other purchases that it makes before each.
};

/// A visitor's pack can make towers free and enemies endless, so these bound what a step costs.
struct CrowdLimits {
  static constexpr int tiles = 400;
  static constexpr std::size_t enemies = 300;  ///< The next waits until there are fewer.

  static bool fits(const Map& map) { return map.tiles().width() * map.tiles().height() <= tiles; }
};

/// What a rules file says. Only the campaign's scenarios have a map yet.
struct Rulebook {
  Scenario classic;
  Scenario endless;
  std::vector<Scenario> campaign;  ///< One for each built-in map, and then those that the file adds.
  IncomePlan classic_income_plan;
  IncomePlan campaign_income_plan;
  bool limits_crowds = false;

  /// For one of the campaign's maps.
  [[nodiscard]] Scenario scenario(Mode mode, std::string_view map_id) const;
  /// For somebody's own map, which gets the waves of the first built-in one.
  [[nodiscard]] Scenario scenario(Mode mode, Map map) const;
  /// For that day's map, which gets the waves of an early built-in one.
  [[nodiscard]] Scenario scenario(Mode mode, Day day) const;
  [[nodiscard]] IncomePlan income_plan(Mode mode) const {
    return mode == Mode::classic ? classic_income_plan : campaign_income_plan;
  }
};

}  // namespace parlor::towers
