#pragma once

#include "dungeon/sim/generator.hpp"

namespace parlor::dungeon {

/// The letters that a set piece is drawn with. data/modern.toml explains them.
constexpr std::string_view set_piece_letters = "#.\"%~-*_^o!$=iwrsme?";

/// One of Modern's floors, from Modern's content.
Generated generate_region(const Content& content, const Plan& plan, int floor);

}  // namespace parlor::dungeon
