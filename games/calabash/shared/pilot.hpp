#pragma once

#include <optional>
#include <string>

#include "calabash/shared/field.hpp"

namespace parlor::calabash {

/// A person's is the number of their seat. The computer's come after those.
enum class PilotId : std::uint8_t {};
constexpr std::size_t pilot_count = 2 * unit_count;

constexpr PilotId computer_pilot(Side side, std::size_t number) {
  return static_cast<PilotId>(unit_count + index(side) * squad_size + number);
}

struct Selection {
  std::optional<UnitId> steered;
  std::optional<UnitId> target;
  std::uint8_t times_overruled = 0;  ///< They wanted the other side, and were given this one.

  friend bool operator==(const Selection&, const Selection&) = default;
};

/// Whoever steers a unit, which then reloads faster. The computer pilots as many as make the sides even.
struct Pilot {
  PilotId id{};
  Side side{};
  std::string name;
  bool is_ready = false;
  bool is_captain = false;  ///< Their side takes their formation.
  Selection selection;

  [[nodiscard]] bool is_person() const { return index(id) < unit_count; }
  friend bool operator==(const Pilot&, const Pilot&) = default;
};

/// What the units that nobody steers have been told.
struct SquadOrder {
  enum class Kind : std::uint8_t { none, gather, hold, attack };
  static constexpr std::size_t kind_count = 4;

  Kind kind = Kind::none;
  TilePos cell;  ///< To attack.
  PilotId by{};  ///< To gather round.

  friend bool operator==(const SquadOrder&, const SquadOrder&) = default;
};

}  // namespace parlor::calabash
