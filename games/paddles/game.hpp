#pragma once

#include "engine/game.hpp"

namespace parlor::paddles {

std::unique_ptr<Game> make_game();

}  // namespace parlor::paddles
