#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "engine/calendar.hpp"
#include "towers/shared/scene.hpp"
#include "towers/sim/income_plan.hpp"

namespace parlor::towers {

/// A visitor's pack can make towers free and enemies endless, so these bound what a step costs. The boards of
/// a versus match share the last two.
struct CrowdLimits {
  static constexpr int tiles = 400;
  static constexpr std::size_t enemies = 300;  ///< The next waits until there are fewer.
  static constexpr std::size_t soldiers = 160;

  static bool fits(const Map& map) { return map.tiles().width() * map.tiles().height() <= tiles; }
};

/// A map's own hard terms.
struct Challenge {
  std::vector<std::string> towers;  ///< If there are any, only these can be built.
  int castle = 0;  ///< Zero for the usual.
  int strength = 100;  ///< A percentage of the map's.
  bool has_heroes = true;
  bool has_spells = true;
};

/// A map of the campaign.
struct Mission {
  Scenario scenario;
  Challenge challenge;
  std::string region;  ///< Empty if it is not on the world map.
  TilePos marker;  ///< Its place there, in px.

  [[nodiscard]] const std::string& id() const { return scenario.map_id; }
};

struct UpgradeRank {
  int stars = 0;  ///< Its price, beyond those of the ranks before it.
  int amount = 0;  ///< In place of theirs.
};

/// What a rules file says. Only the campaign's scenarios have a map yet.
struct Rulebook {
  Scenario classic;
  Scenario endless;
  Scenario versus;
  std::vector<Mission> campaign;  ///< One for each built-in map, and then those that the file adds.
  int easy_strength = 0;  ///< A percentage of a map's, as is the next.
  int hard_strength = 0;
  std::array<std::vector<UpgradeRank>, upgrade_names.size()> upgrades;
  IncomePlan classic_income_plan;
  IncomePlan campaign_income_plan;
  bool limits_crowds = false;

  /// For one of the campaign's maps. Only the campaign's mode has difficulties.
  [[nodiscard]] Scenario scenario(Mode mode, std::string_view map_id,
                                  Difficulty difficulty = Difficulty::normal) const;
  /// For somebody's own map, which unless it has its own gets the coins and waves of the first built-in one.
  /// The error is an enemy in its waves that these rules lack.
  [[nodiscard]] std::expected<Scenario, std::string> scenario(
      Mode mode, Map map, Difficulty difficulty = Difficulty::normal) const;
  /// For that day's map, which gets the waves of an early built-in one.
  [[nodiscard]] Scenario scenario(Mode mode, Day day) const;
  [[nodiscard]] IncomePlan income_plan(Mode mode) const {
    return mode == Mode::classic ? classic_income_plan : campaign_income_plan;
  }
};

}  // namespace parlor::towers
