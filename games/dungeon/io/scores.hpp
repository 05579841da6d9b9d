#pragma once

#include "dungeon/sim/world.hpp"
#include "engine/saves.hpp"

namespace parlor::dungeon {

/// Of a run that has ended. `title` names its map. All of a player's runs are ranked on one board.
Score score_of(const World& world, PersonId person, const std::string& title);

/// See `SaveFormat::read_score_list`.
std::optional<std::vector<Score>> read_score_list(Bytes content);

}  // namespace parlor::dungeon
