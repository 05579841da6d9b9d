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
  std::optional<Vec2> aim;  ///< Of the skill. Without one, it aims itself.
  Heading dodges;
};

using Orders = std::array<Order, unit_count>;

struct Score {
  int kills = 0;
  int damage = 0;
};

/// What the host alone keeps of a pilot.
struct PilotState {
  std::optional<UnitId> hero;  ///< With which they begin each round.
  /// A pilot has one quick reload running at a time, so that flicking through the squad gains nothing.
  Ticks quick_reload_at = 0;
  Score score;
};

/// The authoritative state of a match. It reaches a client or a bot only through `build_snapshot`.
struct World : Scene {
  /// The rules must outlive it. Both sides start in the default formation, with no pilots.
  explicit World(const Rules& played_by);

  const Rules* rules;
  std::vector<Event> events;  ///< Of the last step.
  std::array<Score, unit_count> scores{};
  std::array<PilotState, pilot_count> pilot_states{};
  std::array<Formation, both_sides.size()> formations{};
  std::array<Ticks, unit_count> revealed_until{};  ///< Brush does not conceal it before then.
  std::vector<std::pair<Ticks, TilePos>> ripening;  ///< When each tree that has been picked bears again.

  /// Puts the terrain, the objective and every unit as they are at the start.
  void begin_round();
  void deploy(Side side, const Formation& formation);
  /// Negative during the round's countdown.
  [[nodiscard]] Ticks fought() const { return tick - round.began - rules->countdown; }
  /// The sides take turns to be first, tick by tick.
  [[nodiscard]] std::array<UnitId, unit_count> turn_order() const;
};

}  // namespace parlor::calabash
