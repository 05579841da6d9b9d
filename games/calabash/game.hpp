#pragma once

#include <memory>

#include "engine/game.hpp"

namespace parlor::calabash {

std::unique_ptr<Game> make_game();

}  // namespace parlor::calabash
