// The field, the two sides and their units. Lengths are in cells, and times in ticks.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/grid.hpp"
#include "core/id.hpp"

namespace parlor::calabash {

/// A length of time, or a moment counted from the start of the fight.
using Ticks = std::int32_t;
constexpr Ticks ticks_per_second = 30;

constexpr float in_seconds(Ticks ticks) { return static_cast<float>(ticks) / ticks_per_second; }

constexpr TileRect field{{0, 0}, {19, 14}};

constexpr std::size_t cell_count = std::size_t{field.width()} * field.height();
constexpr Vec2 field_middle{field.width() / 2.0F, field.height() / 2.0F};

constexpr std::size_t cell_number(TilePos cell) { return cell.y * field.width() + cell.x; }

constexpr Vec2 centre_of(TilePos cell) {
  return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}

/// What is sent or recorded is a whole number of these parts of a cell.
constexpr float parts_per_cell = 32;

constexpr float snapped(float length) {
  return static_cast<float>(round_to_int(length * parts_per_cell)) / parts_per_cell;
}
constexpr Vec2 snapped(Vec2 point) { return {snapped(point.x), snapped(point.y)}; }

enum class Side : std::uint8_t { calabash, monsters };
constexpr std::array both_sides{Side::calabash, Side::monsters};
constexpr std::array<std::string_view, 2> side_names{"calabash", "monsters"};

constexpr Side other(Side side) { return side == Side::calabash ? Side::monsters : Side::calabash; }

/// The Calabash side's nine, and then the monsters'. Each squad begins with its leader.
enum class UnitId : std::uint8_t {};
constexpr std::size_t squad_size = 9;
constexpr std::size_t unit_count = 2 * squad_size;

constexpr std::array<UnitId, unit_count> all_units = [] {
  std::array<UnitId, unit_count> ids{};
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<UnitId>(i);
  return ids;
}();

constexpr std::span<const UnitId> squad_of(Side side) {
  return std::span(all_units).subspan(index(side) * squad_size, squad_size);
}
constexpr Side side_of(UnitId id) { return index(id) < squad_size ? Side::calabash : Side::monsters; }
constexpr std::span<const UnitId> foes_of(UnitId id) { return squad_of(other(side_of(id))); }
constexpr std::size_t place_in_squad(UnitId id) { return index(id) % squad_size; }

/// Which of a unit's two skills.
enum class Slot : std::uint8_t { first, second };
constexpr std::array both_slots{Slot::first, Slot::second};

enum class Goal : std::uint8_t { rout, shrine, rescue };
constexpr std::array<std::string_view, 3> goal_names{"rout", "shrine", "rescue"};

/// How strongly the computer plays.
enum class Difficulty : std::uint8_t { easy, normal, hard };
constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};

}  // namespace parlor::calabash
