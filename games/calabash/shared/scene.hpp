#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calabash/shared/seat_state.hpp"
#include "calabash/shared/unit.hpp"
#include "calabash/shared/zone.hpp"
#include "core/angle.hpp"

namespace parlor::calabash {

struct Shot {
  UnitId owner{};
  Vec2 origin;
  Angle heading;
  Ticks fired = 0;
  Ticks spent = 0;
  int attack = 0;

  /// `speed` is in cells a tick.
  [[nodiscard]] Vec2 at(float moment, float speed) const {
    return origin + heading.direction() * (speed * std::max(0.0F, moment - static_cast<float>(fired)));
  }

  friend bool operator==(const Shot&, const Shot&) = default;
};

/// One effect of a skill, on its way. Everybody sees where it will land, and may step out.
struct Blow {
  UnitId caster{};
  Slot slot{};
  std::uint8_t effect = 0;  ///< Its place in the skill.
  bool hostile = false;
  Zone zone;
  std::optional<UnitId> subject;  ///< For an effect on one unit.
  Ticks begins = 0;
  Ticks lands = 0;

  friend bool operator==(const Blow&, const Blow&) = default;
};

/// Who commands a side.
struct Camp {
  std::string name;
  std::optional<Difficulty> computer;  ///< Set while the computer has the seat, or stands in.
  SeatState state = SeatState::vacant;

  /// What only this side knows.
  struct Selection {
    std::optional<UnitId> steered;
    std::optional<UnitId> target;
    std::uint8_t times_overruled = 0;  ///< It wanted the other side, and was given this one.

    friend bool operator==(const Selection&, const Selection&) = default;
  } selection;

  friend bool operator==(const Camp&, const Camp&) = default;
};

enum class EventKind : std::uint8_t {
  shot,
  hit,
  drained,  ///< By poison, fire, the gourd or, if `by` is the unit itself, fatigue.
  blocked,
  healed,
  cast,
  struck,  ///< A blow has landed on `zone`.
  levelled,
  fell,
};
constexpr std::size_t event_kind_count = 9;

struct Event {
  EventKind kind{};
  UnitId unit{};
  UnitId by{};
  std::optional<Slot> slot;  ///< The skill of `by` that did it.
  int amount = 0;
  Zone zone;

  friend bool operator==(const Event&, const Event&) = default;
};

/// A duel at one tick, or as much of it as somebody may know.
struct Scene {
  Ticks tick = 0;
  std::array<Camp, both_sides.size()> camps;
  std::array<Unit, unit_count> units;
  std::vector<Shot> shots;
  std::vector<Blow> blows;
  std::optional<Side> winner;

  Unit& operator[](UnitId id) { return units[index(id)]; }
  const Unit& operator[](UnitId id) const { return units[index(id)]; }
  Camp& operator[](Side side) { return camps[index(side)]; }
  const Camp& operator[](Side side) const { return camps[index(side)]; }

  [[nodiscard]] bool begun() const { return camps[0].state >= SeatState::fighting; }
  [[nodiscard]] Vec2 position(UnitId id) const { return (*this)[id].stride.at(static_cast<float>(tick)); }

  /// Of the candidates that can be hit, if there are any.
  [[nodiscard]] std::optional<UnitId> nearest(std::span<const UnitId> candidates, Vec2 point) const {
    std::optional<UnitId> best;
    for (const UnitId id : candidates) {
      if (!(*this)[id].tangible()) continue;
      if (!best || length_squared(position(id) - point) < length_squared(position(*best) - point)) best = id;
    }
    return best;
  }

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// What one side knows or, with no side, what both do.
struct Snapshot : Scene {
  std::optional<Side> side;

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

}  // namespace parlor::calabash
