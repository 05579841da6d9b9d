#pragma once

#include <cstdint>

namespace parlor {

/// A place in a match, held by a person or a bot.
enum class Seat : std::uint16_t {};

/// The same for somebody who leaves and comes back.
enum class PersonId : std::int64_t {};

}  // namespace parlor
