#pragma once

#include "calabash/shared/movement.hpp"
#include "calabash/shared/scene.hpp"
#include "calabash/sim/rules.hpp"

namespace parlor::calabash {

/// What one unit means to do in one tick, whether a player or the AI decided.
struct Order {
  Heading heading;
  std::optional<UnitId> target;
  bool shoots = false;
  std::optional<Slot> casts;
};

using Orders = std::array<Order, unit_count>;

struct Score {
  int kills = 0;
  int damage = 0;
};

/// The authoritative state of a duel. It reaches a client or a bot only through `build_snapshot`.
struct World : Scene {
  /// The rules must outlive it. Both sides start in the default formation.
  explicit World(const Rules& played_by);

  const Rules* rules;
  std::vector<Event> events;  ///< Of the last step.
  std::array<Score, unit_count> scores{};
  /// A side has one quick reload running at a time, so that flicking through the squad gains nothing.
  std::array<Ticks, both_sides.size()> quick_reload_at{};

  void deploy(Side side, const Formation& formation);
  [[nodiscard]] bool counting_down() const { return tick < rules->countdown; }
  /// The sides take turns to be first, tick by tick.
  [[nodiscard]] std::array<UnitId, unit_count> turn_order() const;
};

}  // namespace parlor::calabash
