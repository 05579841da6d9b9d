#pragma once

#include "royale/client/session.hpp"
#include "royale_generated.h"

namespace parlor::royale {

/// What the one interact key would do now.
struct Prompt {
  fb::Prompt kind = fb::Prompt::None;
  Verb verb = Verb::interact;
  ItemId item{};
  Key pile = 0;
  fb::Verdict verdict = fb::Verdict::None;
};

/// A teammate to revive or to call back comes first, and then the nearest of loot, a door and a car.
Prompt prompt_for(const Session& session);

/// The action to send for a key press. Interacting does what the prompt says, and a grenade is thrown as far
/// as `place`.
Action action_for(const Session& session, Verb verb, std::uint8_t argument, Vec2 place);

}  // namespace parlor::royale
