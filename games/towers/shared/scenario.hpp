// Everything about one game that does not change while it is played. Clients, replays and saved games each
// carry their own copy, so none of them depends on the rules file. Times are in steps, and lengths in px.

#pragma once

#include <array>
#include <chrono>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "towers/shared/kinds.hpp"
#include "towers/shared/map.hpp"

namespace parlor::towers {

enum class Mode : std::uint8_t { classic, campaign, endless, versus };
constexpr auto mode_names = std::to_array<std::string_view>({"classic", "campaign", "endless", "versus"});

enum class Difficulty : std::uint8_t { easy, normal, hard, challenge };
constexpr auto difficulty_names = std::to_array<std::string_view>({"easy", "normal", "hard", "challenge"});

constexpr std::size_t most_spells = 2;

struct Group {
  std::optional<EnemyKindId> kind;  ///< If there is none, each is of a random kind that is not a boss.
  int count = 0;
  int gap = 0;  ///< Before each.
  /// If there is none, they take all in turn. On a map with fewer, the count goes round.
  std::optional<std::size_t> entrance;
};

struct Wave {
  std::vector<Group> groups;

  [[nodiscard]] int size() const {
    int total = 0;
    for (const Group& group : groups) total += group.count;
    return total;
  }
  /// The group of the enemy that has so many before it in this wave.
  [[nodiscard]] const Group& group_of(int place) const {
    for (const Group& group : groups) {
      place -= group.count;
      if (place < 0) return group;
    }
    return groups.back();
  }
};

struct Terms {
  int step_ms = 0;
  int castle = 0;
  int coins = 0;
  int wage = 0;
  int pay_every = 0;
  int score = 0;
  int tower_penalty = 0;
  int damage_penalty = 0;
  float bullet_speed = 0;
  int refund = 0;  ///< A percentage of all that was spent on a tower.
  int first_rest = 0;
  int rest = 0;
  int early_bonus = 0;  ///< Coins for each 100 steps of rest that are given up.
  int strength = 0;  ///< The percentage of their listed health that the first wave's enemies have.
  int growth = 0;  ///< The percentage by which each wave is healthier than the last.
  int ally_strength = 0;  ///< The percentage of health added for each player after the first.
  int two_stars = 0;  ///< The percentage of the castle that must be left.
  int three_stars = 0;

  int hill_range = 0;  ///< The percentage that a hill adds to a tower's range.
  /// How long one enemy can be blocked, stunned and pushed back, all told. So every wave comes to an end.
  int longest_hold = 0;
  int boss_share = 0;  ///< The percentage of an attack's `share` that a boss takes.
  int hero_levels = 0;
  int hero_experience = 0;  ///< For the second level. The third takes twice as much more, and so on.
  int hero_growth = 0;  ///< The percentage that each level adds to a hero's health and damage.
  int longest = 0;  ///< Of a versus match.
};

struct Scenario {
  Mode mode = Mode::classic;
  Difficulty difficulty = Difficulty::normal;
  std::string map_id;
  Map map;
  Terms terms;
  std::vector<TowerKind> towers;
  std::vector<EnemyKind> enemies;
  std::vector<UnitKind> units;
  std::vector<Power> powers;
  std::vector<HeroKind> heroes;
  std::vector<PowerId> spells;
  std::vector<PowerId> devices;  ///< By `device_number`. Without them those tiles are scenery.
  std::vector<SendKind> sends;
  std::vector<Wave> waves;

  const TowerKind& operator[](TowerKindId id) const { return towers[index(id)]; }
  const EnemyKind& operator[](EnemyKindId id) const { return enemies[index(id)]; }
  const UnitKind& operator[](UnitKindId id) const { return units[index(id)]; }
  const Power& operator[](PowerId id) const { return powers[index(id)]; }

  /// Counted from 0. The endless mode and versus go round their lists.
  [[nodiscard]] const Wave& wave(int number) const { return waves[number % waves.size()]; }
  [[nodiscard]] bool has_wave(int number) const {
    return mode == Mode::endless || mode == Mode::versus || number < std::ssize(waves);
  }
  [[nodiscard]] std::chrono::milliseconds step() const { return std::chrono::milliseconds(terms.step_ms); }
};

/// The error is a name that none of the enemies has.
std::expected<Wave, std::string> wave_of(const WrittenWave& written, const std::vector<EnemyKind>& enemies);
WrittenWave written_wave(const Wave& wave, const std::vector<EnemyKind>& enemies);

/// Puts the scenario on a map. Outside Classic it takes the map's own coins and waves, if it has any. The
/// error is as for `wave_of`.
std::expected<Scenario, std::string> on_map(Scenario scenario, Map map);

}  // namespace parlor::towers
