#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"
#include "core/vec2.hpp"

namespace parlor {

struct KindFigures {
  double uses = 0;
  double kills = 0;
};

/// The kinds of one sort of thing, such as weapons.
struct KindGroup {
  std::string_view use;  ///< What `uses` counts, such as "shots". So does the next, for `kills`.
  std::string_view kill;
  std::map<std::string, KindFigures> kinds;
};

/// What `parlor simulate --runs` adds up over its matches.
struct MatchStatistics {
  /// A share of what survives is lost.
  struct Loss {
    double time = 0;
    double share = 0;
  };

  std::string_view time_unit = "seconds";
  double length = 0;
  std::map<std::string, bool> wins;  ///< Of each side that took part.
  std::map<std::string, KindGroup> groups;
  std::string_view survivors;  ///< What the losses are of, such as "players alive".
  std::vector<Loss> losses;
  Grid<bool> walls;  ///< Or whatever else gives the map its shape. The places below are in its cells.
  std::vector<Vec2> deaths;
  std::vector<Vec2> leaks;  ///< Where enemies got through.
};

}  // namespace parlor
