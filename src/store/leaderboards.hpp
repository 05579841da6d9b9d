#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/calendar.hpp"
#include "store/profiles.hpp"

namespace parlor {

/// A week begins on Monday.
enum class Period : std::uint8_t { day, week, all };
constexpr std::array<std::string_view, 3> period_names{"day", "week", "all"};

struct BoardKey {
  std::string game;
  std::string board;
};

/// One person's match.
struct BoardResult {
  ProfileId profile{};
  /// If there is one, the board has each person's best. Otherwise it adds up their wins, and then their
  /// kills.
  std::optional<std::int64_t> score;
  bool won = false;
  std::int64_t kills = 0;
  std::string replay;  ///< Their own copy.
};

struct BoardEntry {
  Profile profile;
  bool is_score = false;  ///< Whether `points` is a best score, or else a count of wins.
  std::int64_t points = 0;
  std::int64_t kills = 0;
  std::string replay;  ///< Of their best match.
};

/// A row for each person, board and current period. A row whose replay has been deleted is not shown.
class Leaderboards {
 public:
  static constexpr int length = 20;

  explicit Leaderboards(Database& database) : database_(database) {}

  /// For a match that began on `day`. A result that has no replay is left out.
  void add(const BoardKey& key, std::span<const BoardResult> results, Day day);
  /// Best first, without those who are banned.
  std::vector<BoardEntry> top(const BoardKey& key, Period period, Day today);
  /// Lets go of past days and weeks, and of their replays.
  void remove_expired(Day today);
  /// Within the caller's transaction.
  void merge(ProfileId from, ProfileId into);

 private:
  Database& database_;
};

}  // namespace parlor
