#pragma once

#include <cstdint>

namespace parlor::dungeon {

enum class ItemId : std::int16_t { none = -1 };
enum class SpeciesId : std::int16_t { none = -1 };

}  // namespace parlor::dungeon
