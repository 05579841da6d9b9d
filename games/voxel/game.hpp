#pragma once

#include <memory>

#include "engine/game.hpp"

namespace parlor::voxel {

std::unique_ptr<Game> make_game();

}  // namespace parlor::voxel
