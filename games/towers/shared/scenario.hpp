// Everything about one game that does not change while it is played. Clients, replays and saved games each
// carry their own copy, so none of them depends on the rules file. Times are in steps, and lengths in px.

#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/id.hpp"
#include "towers/shared/map.hpp"

namespace parlor::towers {

enum class Mode : std::uint8_t { classic, campaign, endless };
constexpr std::array<std::string_view, 3> mode_names{"classic", "campaign", "endless"};

enum class TowerKindId : std::uint8_t {};
enum class EnemyKindId : std::uint8_t {};

struct TowerLevel {
  int price = 0;  ///< To build it, or to reach this level from the one before.
  int damage = 0;
  int reload = 0;
  float range = 0;
  float splash = 0;
  int slow = 0;  ///< The percentage of its speed that an enemy loses.
  int slow_for = 0;
  int income = 0;
};

struct TowerKind {
  std::string id;
  bool hits_fliers = false;
  std::vector<TowerLevel> levels;
};

struct EnemyKind {
  std::string id;
  int health = 0;
  float speed = 0;
  int castle_damage = 0;
  int score = 0;
  int bounty = 0;
  int armour = 0;  ///< Taken from every hit, down to 1.
  bool flies = false;
  int heal = 0;  ///< The percentage of its own full health that it gives to each of the others near it.
  int heal_every = 0;
  float heal_range = 0;
  std::string
      base;  ///< If a pack adds it, the built-in kind that it is based on. Only the rules file needs this.
};

struct Group {
  std::optional<EnemyKindId> kind;  ///< If there is none, each is of a random kind.
  int count = 0;
  int gap = 0;  ///< Before each.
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
};

struct Scenario {
  Mode mode = Mode::classic;
  std::string map_id;
  Map map;
  Terms terms;
  std::vector<TowerKind> towers;
  std::vector<EnemyKind> enemies;
  std::vector<Wave> waves;

  const TowerKind& operator[](TowerKindId id) const { return towers[index(id)]; }
  const EnemyKind& operator[](EnemyKindId id) const { return enemies[index(id)]; }

  /// Counted from 0. An endless game goes round its list.
  [[nodiscard]] const Wave& wave(int number) const { return waves[number % waves.size()]; }
  [[nodiscard]] bool has_wave(int number) const {
    return mode == Mode::endless || number < std::ssize(waves);
  }
  [[nodiscard]] std::chrono::milliseconds step() const { return std::chrono::milliseconds(terms.step_ms); }
};

}  // namespace parlor::towers
