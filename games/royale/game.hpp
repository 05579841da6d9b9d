#pragma once

#include <memory>

#include "engine/game.hpp"

namespace parlor::royale {

std::unique_ptr<Game> make_game();

}  // namespace parlor::royale
