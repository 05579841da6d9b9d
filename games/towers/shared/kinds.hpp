// The kinds of thing that a rules file describes. Times are in steps, and lengths in px. A zero means that a
// kind lacks the ability. docs/towers.md explains each value under its key.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace parlor::towers {

enum class TowerKindId : std::uint8_t {};
enum class EnemyKindId : std::uint8_t {};
enum class UnitKindId : std::uint8_t {};
enum class PowerId : std::uint8_t {};

/// What a hit does, whether it comes from a tower, a unit or a power.
struct Attack {
  int damage = 0;
  int share = 0;  ///< A percentage of the enemy's full health, which is added to the damage.
  bool is_magic = false;  ///< Armour does not reduce it.
  bool hits_fliers = false;
  bool hits_burrowed = false;
  float splash = 0;
  int chain = 0;  ///< How many more enemies it jumps to.
  int slow = 0;  ///< The percentage of its speed that an enemy loses.
  int slow_for = 0;
  int stun_for = 0;
  int burn = 0;  ///< Damage in each step, which nothing reduces.
  int burn_for = 0;
  int weaken = 0;  ///< The enemy loses its armour, and takes so many percent more.
  int weaken_for = 0;
  float push = 0;  ///< Back along the road.

  [[nodiscard]] bool exists() const { return damage > 0 || share > 0; }
};

/// Percentages that are added to a tower's damage, range and rate of fire.
struct Boost {
  int damage = 0;
  int range = 0;
  int rate = 0;

  [[nodiscard]] bool exists() const { return damage > 0 || range > 0 || rate > 0; }
};

struct TowerLevel {
  std::string branch;  ///< Its id, if this level is a branch.
  int branch_number = 0;  ///< Among those of the built-in kind, whose art it has.
  int price = 0;  ///< To build it, or to reach this level from the one before.
  Attack attack;
  int reload = 0;
  float range = 0;  ///< Of its shots, its rally point, its boost and its bounty.
  int income = 0;
  int bounty = 0;  ///< For its owner, from each kill in range.
  int soldiers = 0;
  UnitKindId soldier{};
  Boost boost;
  float reveal = 0;  ///< The range within which stealth fails.
};

struct TowerKind {
  std::string id;
  /// The plain levels, and then the branches, each of which follows the last plain one.
  std::vector<TowerLevel> levels;

  [[nodiscard]] int plain_levels() const {
    int count = 0;
    for (const TowerLevel& level : levels) count += static_cast<int>(level.branch.empty());
    return count;
  }
  [[nodiscard]] std::vector<int> levels_after(int level) const {
    if (level + 1 < plain_levels()) return {level + 1};
    std::vector<int> branches;
    for (int next = plain_levels(); level < plain_levels() && next < std::ssize(levels); ++next)
      branches.push_back(next);
    return branches;
  }
};

/// Enemies that another brings onto the road. They cannot bring more.
struct Brood {
  EnemyKindId kind{};
  int count = 0;
};

struct EnemyKind {
  std::string id;
  int health = 0;
  float speed = 0;
  int castle_damage = 0;
  int score = 0;
  int bounty = 0;
  int strike = 0;  ///< Damage to a unit that blocks it.
  bool flies = false;
  bool is_boss = false;

  int armour = 0;  ///< Taken from every hit that is not magic, down to 1.
  int shield = 0;  ///< So many hits do nothing.
  int magic_resistance = 0;  ///< A percentage, as is the next.
  int physical_resistance = 0;
  int regeneration = 0;  ///< The percentage of its full health that it regains in each pulse.
  bool is_stealthy = false;
  bool is_unstoppable = false;
  int burrow_for = 0;
  int burrow_every = 0;

  int heal = 0;  ///< The percentage of its own full health that it gives to each of the others near it.
  int heal_every = 0;
  float heal_range = 0;
  int hasten = 0;  ///< A percentage of speed, for the others near it.
  float hasten_range = 0;
  int silence_for = 0;  ///< Of the nearest tower at intervals, and of all that its explosion reaches.
  int silence_every = 0;
  float silence_range = 0;
  float explosion = 0;  ///< A radius, when it is killed.
  int steals = 0;  ///< Coins from each player, at the castle.
  Brood split;
  Brood summons;
  int summon_every = 0;

  /// If a pack adds it, the built-in kind that it is based on. Only the rules file needs this.
  std::string base;
};

/// A soldier or a hero.
struct UnitKind {
  std::string id;
  int health = 0;
  int armour = 0;
  float speed = 0;
  Attack attack;
  int reload = 0;
  float range = 0;  ///< Zero if it fights hand to hand.
  int return_after = 0;  ///< Once it has fallen.
};

/// A spell, a hero's ability or a device. It hits all within the attack's splash.
struct Power {
  std::string id;
  Attack attack;
  int cooldown = 0;
  int soldiers = 0;
  UnitKindId soldier{};
  int soldiers_for = 0;
};

struct HeroKind {
  UnitKindId unit{};
  PowerId ability{};
};

/// What a player can send to a rival in versus.
struct SendKind {
  EnemyKindId enemy{};
  int count = 0;
  int gap = 0;
  int price = 0;
  int income = 0;  ///< Added to the sender's wage for good.
  int from_wave = 0;
};

}  // namespace parlor::towers
