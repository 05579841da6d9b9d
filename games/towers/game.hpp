#pragma once

#include <memory>

#include "engine/game.hpp"

namespace parlor::towers {

std::unique_ptr<Game> make_game();

}  // namespace parlor::towers
