// The whole state of one board. Nothing in it is secret, so a view, a replay's record and a saved game are
// all a scene.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "towers/shared/event.hpp"
#include "towers/shared/scenario.hpp"

namespace parlor::towers {

constexpr std::size_t most_players = 8;
constexpr std::size_t classic_players = 4;
constexpr int most_haste = 2;
/// Coins, scores and healths stop here, well within what the codec holds.
constexpr int largest_amount = 200'000'000;

enum class PlayerId : std::uint8_t {};
/// Enemies, units and bullets are numbered from 1 as they appear, so each list is sorted by id.
enum class EnemyId : std::uint32_t {};
enum class UnitId : std::uint32_t {};
enum class BulletId : std::uint32_t {};

enum class Targeting : std::uint8_t { nearest, first, last, strongest, weakest };
constexpr std::size_t targetings = 5;

enum class Result : std::uint8_t { open, won, lost };

/// The lasting upgrades that stars buy.
enum class Upgrade : std::uint8_t { damage, range, discount, bounty, income, hero, soldiers, spells };
constexpr auto upgrade_names = std::to_array<std::string_view>(
    {"damage", "range", "discount", "bounty", "income", "hero", "soldiers", "spells"});
/// A percentage for each.
using Upgrades = std::array<int, upgrade_names.size()>;
constexpr int strongest_upgrade = 90;

/// For the result screen, as is the next.
struct PlayerTally {
  int damage = 0;
  int kills = 0;
  int hero_kills = 0;
  int spell_kills = 0;
  int spent = 0;
  int given = 0;
  int sent = 0;
};

struct TowerTally {
  int damage = 0;
  int kills = 0;
  int earned = 0;
  int helped = 0;  ///< The damage that its boost added.
};

struct Player {
  std::string name;
  int coins = 0;
  bool present = false;
  bool funded = false;  ///< A seat gets its first coins once, however often it changes hands.
  int income = 0;  ///< From sends.
  Upgrades upgrades{};
  std::optional<std::size_t> hero;  ///< In the scenario's heroes.
  bool hero_has_fought = false;  ///< It cannot be changed from then on.
  int experience = 0;
  int ability_wait = 0;
  std::array<int, most_spells> spell_waits{};
  PlayerTally tally;

  [[nodiscard]] int upgrade(Upgrade which) const { return upgrades[index(which)]; }
};

struct Tower {
  TilePos tile;
  TowerKindId kind{};
  int level = 0;  ///< In its kind's levels.
  PlayerId owner{};
  Targeting targeting = Targeting::nearest;
  int reloading = 0;
  EnemyId target{};
  int spent = 0;
  int silenced_for = 0;
  int reload_carry = 0;  ///< Hundredths of a step, which a boosted rate of fire has saved.
  Boost boost;  ///< The best of each that a neighbour gives.
  std::optional<Vec2> rally;
  TowerTally tally;
};

/// Where damage comes from, so that it is credited.
struct Source {
  enum class Kind : std::uint8_t { tower, hero, spell };

  Kind kind = Kind::tower;
  PlayerId player{};
  TilePos tile;  ///< Of the tower.
};

/// Something that an enemy suffers or enjoys for a while.
struct Effect {
  int amount = 0;
  int steps = 0;

  /// The stronger one wins.
  void renew(int new_amount, int new_steps) {
    if (new_steps > 0 && new_amount >= amount) *this = {new_amount, new_steps};
  }
  void wear_off() {
    if (--steps <= 0) *this = {};
  }
};

struct Enemy {
  EnemyId id{};
  EnemyKindId kind{};
  float travelled = 0;
  int health = 0;
  int full_health = 0;
  std::size_t route = 0;
  int shield = 0;
  Effect slow;
  Effect haste;
  Effect weakness;
  Effect burn;
  Source burned_by;
  int stunned_for = 0;
  int held = 0;  ///< See `Terms::longest_hold`.
  bool is_blocked = false;
  bool is_hidden = false;
  bool was_sent = false;  ///< By a rival. It pays half its bounty.
};

/// A soldier or a hero. It guards its post, and walks back there after a fight.
struct Unit {
  UnitId id{};
  UnitKindId kind{};
  Source source;  ///< A barracks, a hero's player, or the player whose power brought it.
  bool is_hero = false;
  Vec2 position;
  Vec2 post;
  bool is_marching = false;  ///< To a new post. It ignores enemies until it is there.
  int wounds = 0;  ///< The health that it lacks.
  int back_in = 0;  ///< Above zero while it has fallen.
  int leaves_in = 0;  ///< Zero unless a power brought it.
  int reloading = 0;
  EnemyId target{};
};

struct Bullet {
  BulletId id{};
  TowerKindId kind{};
  int level = 0;
  Vec2 position;
  EnemyId target{};
  int bonus = 0;  ///< A percentage of its damage.
  Source source;
};

struct Device {
  TilePos tile;
  int wait = 0;
};

/// Enemies that a rival has sent, and that have yet to come in.
struct Arrival {
  std::size_t send = 0;
  int count = 0;
};

struct Scene {
  int tick = 0;
  int castle = 0;
  int score = 0;
  int kills = 0;
  Result result = Result::open;
  int place = 0;  ///< In versus, from 1, once there is a result.
  bool paused = false;
  int haste = 0;  ///< The game runs at 2 to this power times its usual speed.

  int waves_begun = 0;
  int to_come = 0;  ///< Of the latest wave.
  int countdown = 0;  ///< To the next of those or, if there are none, to the next wave.
  std::uint32_t enemies_made = 0;
  std::uint32_t units_made = 0;
  std::uint32_t bullets_made = 0;

  std::array<Player, most_players> players;
  std::vector<Tower> towers;
  std::vector<Enemy> enemies;
  std::vector<Unit> units;
  std::vector<Bullet> bullets;
  std::vector<Device> devices;
  std::vector<Arrival> arrivals;

  Player& operator[](PlayerId id) { return players[index(id)]; }
  const Player& operator[](PlayerId id) const { return players[index(id)]; }
};

/// An enemy, a unit or a bullet, or null if it is gone.
template <class List, class Id>
auto* find_by_id(List& list, Id id) {
  const auto found = std::ranges::lower_bound(list, id, {}, [](const auto& one) { return one.id; });
  return found != list.end() && found->id == id ? &*found : nullptr;
}

auto* tower_at(auto& scene, TilePos tile) {
  const auto found = std::ranges::find(scene.towers, tile, &Tower::tile);
  return found != scene.towers.end() ? &*found : nullptr;
}

auto* device_at(auto& scene, TilePos tile) {
  const auto found = std::ranges::find(scene.devices, tile, &Device::tile);
  return found != scene.devices.end() ? &*found : nullptr;
}

auto* hero_of(auto& scene, PlayerId player) {
  const auto found = std::ranges::find_if(
      scene.units, [&](const Unit& unit) { return unit.is_hero && unit.source.player == player; });
  return found != scene.units.end() ? &*found : nullptr;
}

}  // namespace parlor::towers
