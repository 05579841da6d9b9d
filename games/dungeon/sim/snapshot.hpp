// What the hero can know. Screens, the guide and the bot learn of mobs and props only from here.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

struct Snapshot {
  std::vector<const Mob*> mobs;  ///< Nearest first.
  std::vector<const Prop*> props;
  std::vector<Blow> threats;  ///< All that will be hit next turn, each cell once.

  /// The nearest mob that means harm.
  [[nodiscard]] const Mob* enemy() const;
  [[nodiscard]] int threat_at(TilePos cell) const;
};

/// It lasts until the world next changes.
Snapshot build_snapshot(const World& world);
/// Nothing if it happened out of sight. A source that is out of sight is left out.
std::optional<Event> build_snapshot(const World& world, Event event);

}  // namespace parlor::dungeon
