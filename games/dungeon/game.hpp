#pragma once

#include <memory>

#include "engine/game.hpp"

namespace parlor::dungeon {

std::unique_ptr<Game> make_game();

}  // namespace parlor::dungeon
