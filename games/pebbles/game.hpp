#pragma once

#include "engine/game.hpp"

namespace parlor::pebbles {

std::unique_ptr<Game> make_game();

}  // namespace parlor::pebbles
