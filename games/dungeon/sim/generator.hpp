#pragma once

#include "dungeon/sim/level.hpp"
#include "dungeon/sim/plan.hpp"

namespace parlor::dungeon {

enum class RoomKind : std::uint8_t { start, normal, elite, treasure, boss, set_piece };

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
