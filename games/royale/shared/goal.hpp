// What a match is played for, and how it stands.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "royale/shared/tick.hpp"

namespace parlor::royale {

/// Replays store these numbers.
enum class Goal : std::uint8_t { survive, deathmatch, gun_game, hill, infection, war, practice };
constexpr auto goal_names = std::to_array<std::string_view>(
    {"survive", "deathmatch", "gun_game", "hill", "infection", "war", "practice"});

/// Such a match has a clock, and no zone, flight or knocks.
constexpr bool has_respawns(Goal goal) { return goal != Goal::survive && goal != Goal::war; }

enum class TeamId : std::uint16_t {};
/// The two sides of `Goal::infection`.
constexpr TeamId survivors{0};
constexpr TeamId infected{1};

constexpr bool may_loot(Goal goal, TeamId team) {
  return goal != Goal::gun_game && (goal != Goal::infection || team != infected);
}

struct Score {
  std::string name;
  int points = 0;

  friend bool operator==(const Score&, const Score&) = default;
};

/// Everybody is told all of it.
struct Scoreboard {
  std::vector<Score> teams;  ///< Empty for `Goal::survive`.
  int target = 0;  ///< The points that win at once, if any do.
  Tick ends{};
  Circle hill;
  Tick hill_moves{};
  std::optional<TeamId> holder;
  bool contested = false;

  friend bool operator==(const Scoreboard&, const Scoreboard&) = default;
};

}  // namespace parlor::royale
