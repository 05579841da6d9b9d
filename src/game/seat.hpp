#pragma once

#include <cstdint>

namespace parlor {

/// A place in a match, held by a person or a bot.
enum class Seat : std::uint16_t {};

}  // namespace parlor
