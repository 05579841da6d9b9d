// What a page sends: one command a message.

#pragma once

#include <variant>

#include "calabash/shared/formation.hpp"
#include "calabash/shared/movement.hpp"
#include "core/bytes.hpp"

namespace parlor::calabash {

/// Take control of a friend, or set the steered unit shooting at a foe.
struct Select {
  UnitId unit{};
};

struct Step {
  Heading heading;
};

struct Cast {
  Slot slot{};
  std::optional<Vec2> aim;  ///< Without one, the skill aims itself.
};

struct Dodge {
  Heading heading;
};

using Command = std::variant<Select, Step, Cast, Pick, Dodge, SquadOrder>;

Buffer encode_command(const Command& command);
/// Nothing unless the bytes are a command, and any formation in it is valid.
std::optional<Command> decode_command(Bytes message);

/// What a `Select` does, on the host and in the client's prediction.
void select(Pilot& pilot, UnitId chosen, const Scene& scene);

}  // namespace parlor::calabash
