// The heroes and the mobs of a view.

#pragma once

#include <span>

#include "dungeon/sim/floor_info.hpp"
#include "dungeon/sim/snapshot.hpp"

namespace parlor::dungeon {

/// Who plays a hero.
struct Controller {
  std::string name;  ///< Empty if no person has the seat.
  bool is_bot = false;

  friend bool operator==(const Controller&, const Controller&) = default;
};

struct HeroOffsets {
  flatbuffers::Offset<fb::Hero> own;
  Offsets<fb::Hero> friends;
};

/// `prospect` is the place among the view's props of the one that the hero would interact with.
HeroOffsets write_heroes(Builder& builder, const World& world, const Snapshot& snapshot,
                         std::span<const Controller> controllers, int prospect);
Offsets<fb::Mob> write_mobs(Builder& builder, const World& world, const Snapshot& snapshot);
std::int16_t brand_on_the_wire(const Stack& stack);

}  // namespace parlor::dungeon
