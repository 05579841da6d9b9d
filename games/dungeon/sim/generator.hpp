#pragma once

#include "dungeon/sim/level.hpp"
#include "engine/options.hpp"

namespace parlor::dungeon {

constexpr int most_floors = 5;

/// All that decides a generated dungeon.
struct Plan {
  std::uint32_t seed = 0;
  std::string size = "medium";
  std::string difficulty = "normal";
  std::string theme = "mixed";  ///< One that is not in the content gives each floor another.
  int floors = 1;
};

std::vector<OptionSpec> plan_options(const Content& content);
/// `chance` makes the seed, if none was chosen.
Plan plan_from(const Options& options, std::uint64_t chance);
const Difficulty& difficulty_of(const Plan& plan, const Content& content);

enum class RoomKind : std::uint8_t { start, normal, elite, treasure, boss };

struct Room {
  TileRect area;
  RoomKind kind = RoomKind::normal;
};

struct Generated {
  Level level;
  std::vector<Room> rooms;
};

/// `floor` counts from 1.
Generated generate(const Content& content, const Plan& plan, int floor);

}  // namespace parlor::dungeon
