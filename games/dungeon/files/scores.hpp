// A player's best runs, as JSON that the game's page reads.

#pragma once

#include "dungeon/rules/world.hpp"

namespace parlor::dungeon {

struct Ranked {
  Buffer scores;
  int place = 0;  ///< From 1. Zero if the run is not among the best.
};

/// Adds a run that has ended. `title` names its map. Scores that cannot be read count as none.
Ranked rank_run(Bytes scores, const World& world, const std::string& title);

}  // namespace parlor::dungeon
