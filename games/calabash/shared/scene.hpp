#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "calabash/shared/pilot.hpp"
#include "calabash/shared/seat_state.hpp"
#include "calabash/shared/terrain.hpp"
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

struct Camp {
  std::string name;  ///< Of its captain.
  std::optional<Difficulty> computer;  ///< Set while none of its people is there.
  SeatState state = SeatState::vacant;
  int rounds_won = 0;
  Ticks held = 0;  ///< How long it has held the shrine in this round.
  SquadOrder order;  ///< Only this side knows it.

  friend bool operator==(const Camp&, const Camp&) = default;
};

/// The shrine, or the captive. The side that has more units near it holds it.
struct Objective {
  Vec2 at = field_middle;
  std::optional<Side> holder;
  Ticks lock = 0;  ///< How much longer the captive's cage must be held.

  friend bool operator==(const Objective&, const Objective&) = default;
};

struct Round {
  Ticks began = 0;  ///< Its countdown.
  Ticks ended = 0;
  std::optional<Side> winner;

  friend bool operator==(const Round&, const Round&) = default;
};

enum class EventKind : std::uint8_t {
  shot,
  hit,
  drained,  ///< By poison, fire, the gourd or, if `by` is the unit itself, lava or fatigue.
  blocked,
  healed,
  cast,
  struck,  ///< A blow has landed on `zone`.
  levelled,
  fell,
  dodged,
  combo,  ///< `amount` is its place in the rules.
  broke,  ///< A crate at `zone` has cracked, or broken.
  ate,  ///< A peach.
  returned,
  enraged,  ///< A boss has entered phase `amount`.
};
constexpr std::size_t event_kind_count = index(EventKind::enraged) + 1;

struct Event {
  EventKind kind{};
  UnitId unit{};
  UnitId by{};
  std::optional<Slot> slot;  ///< The skill of `by` that did it.
  int amount = 0;
  Zone zone;

  friend bool operator==(const Event&, const Event&) = default;
};

/// A match at one tick, or as much of it as somebody may know.
struct Scene {
  Ticks tick = 0;
  std::array<Camp, both_sides.size()> camps;
  std::array<Unit, unit_count> units;
  std::vector<Shot> shots;
  std::vector<Blow> blows;
  std::optional<Side> winner;
  std::vector<Pilot> pilots;  ///< People come first.
  Terrain terrain;
  Objective objective;
  Round round;
  int starts_in = 0;  ///< Seconds, while most of the people are waiting for the rest.

  Unit& operator[](UnitId id) { return units[index(id)]; }
  const Unit& operator[](UnitId id) const { return units[index(id)]; }
  Camp& operator[](Side side) { return camps[index(side)]; }
  const Camp& operator[](Side side) const { return camps[index(side)]; }

  [[nodiscard]] bool begun() const { return camps[0].state >= SeatState::fighting; }
  [[nodiscard]] Vec2 position(UnitId id) const { return (*this)[id].stride.at(static_cast<float>(tick)); }

  /// Null if there is none.
  [[nodiscard]] const Pilot* pilot(PilotId id) const {
    const auto found = std::ranges::find(pilots, id, &Pilot::id);
    return found != pilots.end() ? &*found : nullptr;
  }
  Pilot* pilot(PilotId id) { return const_cast<Pilot*>(std::as_const(*this).pilot(id)); }
  /// Null if nobody steers it.
  [[nodiscard]] const Pilot* pilot_of(UnitId id) const {
    const auto found = std::ranges::find(pilots, id, [](const Pilot& one) { return one.selection.steered; });
    return found != pilots.end() ? &*found : nullptr;
  }
  Pilot* pilot_of(UnitId id) { return const_cast<Pilot*>(std::as_const(*this).pilot_of(id)); }
  /// A person may take a unit from the computer, but not from another person.
  [[nodiscard]] bool is_free_for(const Pilot& taker, UnitId id) const {
    return (*this)[id].standing() && std::ranges::none_of(pilots, [&](const Pilot& one) {
             return one.id != taker.id && one.selection.steered == id &&
                    (one.is_person() || !taker.is_person());
           });
  }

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
  std::optional<PilotId> viewer;

  /// Null for a watcher or a bot.
  [[nodiscard]] const Pilot* own() const { return viewer ? pilot(*viewer) : nullptr; }

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

}  // namespace parlor::calabash
