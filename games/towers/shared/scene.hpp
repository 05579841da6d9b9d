// The whole state of a game. Nothing in it is secret, so a view, a replay's record and a saved game are all
// a scene.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "towers/shared/scenario.hpp"

namespace parlor::towers {

constexpr std::size_t most_players = 4;

enum class PlayerId : std::uint8_t {};
/// Enemies and bullets are numbered from 1 as they appear, so each list is sorted by id.
enum class EnemyId : std::uint32_t {};
enum class BulletId : std::uint32_t {};

enum class Targeting : std::uint8_t { nearest, first, last, strongest, weakest };
constexpr std::size_t targetings = 5;

enum class Result : std::uint8_t { open, won, lost };

struct Player {
  std::string name;
  int coins = 0;
  bool present = false;
  bool funded = false;  ///< A seat gets its first coins once, however often it changes hands.
};

struct Tower {
  TilePos tile;
  TowerKindId kind{};
  int level = 0;
  PlayerId owner{};
  Targeting targeting = Targeting::nearest;
  int reloading = 0;
  EnemyId target{};
};

struct Enemy {
  EnemyId id{};
  EnemyKindId kind{};
  float travelled = 0;
  int health = 0;
  int full_health = 0;
  int slow = 0;
  int slow_for = 0;
};

struct Bullet {
  BulletId id{};
  TowerKindId kind{};
  int level = 0;
  Vec2 position;
  EnemyId target{};
  std::optional<PlayerId> owner;  ///< Of its tower. Only the host knows it, and a save does not keep it.
};

struct Scene {
  int tick = 0;
  int castle = 0;
  int score = 0;
  int kills = 0;
  Result result = Result::open;
  bool paused = false;
  int haste = 0;  ///< The game runs at 2 to this power times its usual speed.

  int waves_begun = 0;
  int to_come = 0;  ///< Of the latest wave.
  int countdown = 0;  ///< To the next of those or, if there are none, to the next wave.
  std::uint32_t enemies_made = 0;
  std::uint32_t bullets_made = 0;

  std::array<Player, most_players> players;
  std::vector<Tower> towers;
  std::vector<Enemy> enemies;
  std::vector<Bullet> bullets;

  Player& operator[](PlayerId id) { return players[index(id)]; }
  const Player& operator[](PlayerId id) const { return players[index(id)]; }
};

constexpr int most_haste = 2;

/// Something to be seen and heard, which leaves no trace in the scene.
struct Event {
  enum class Kind : std::uint8_t {
    built,
    upgraded,
    sold,
    called,
    wave,
    shot,
    hit,
    killed,
    breach,
    healed,
    paid
  };
  static constexpr std::size_t kinds = 11;

  Kind kind = Kind::built;
  Vec2 at;
  std::size_t subject = 0;  ///< The kind of the tower or, if it happened to an enemy, of the enemy.
  int amount = 0;  ///< Coins, damage, a radius or a wave's number.
};

/// An enemy or a bullet, or null if it is gone.
template <class List, class Id>
auto* find_by_id(List& list, Id id) {
  const auto found = std::ranges::lower_bound(list, id, {}, [](const auto& one) { return one.id; });
  return found != list.end() && found->id == id ? &*found : nullptr;
}

auto* tower_at(auto& scene, TilePos tile) {
  const auto found = std::ranges::find(scene.towers, tile, &Tower::tile);
  return found != scene.towers.end() ? &*found : nullptr;
}

inline const TowerLevel& stats_of(const Scenario& scenario, const auto& tower_or_bullet) {
  return scenario[tower_or_bullet.kind].levels[tower_or_bullet.level];
}

inline Vec2 position_of(const Scenario& scenario, const Enemy& enemy) {
  return scenario.map.point_at(enemy.travelled, scenario[enemy.kind].flies);
}

inline float speed_of(const Scenario& scenario, const Enemy& enemy) {
  return scenario[enemy.kind].speed * static_cast<float>(100 - enemy.slow) / 100;
}

inline int stars_of(const Scenario& scenario, const Scene& scene) {
  if (scene.result != Result::won) return 0;
  const int left = 100 * scene.castle / scenario.terms.castle;
  return left >= scenario.terms.three_stars ? 3 : left >= scenario.terms.two_stars ? 2 : 1;
}

/// The least of the castle that would have won one more star. Zero after a loss, or with all three.
inline int castle_for_another_star(const Scenario& scenario, const Scene& scene) {
  const int stars = stars_of(scenario, scene);
  if (stars == 0 || stars == 3) return 0;
  const auto& terms = scenario.terms;
  const int percent = stars == 1 ? std::min(terms.two_stars, terms.three_stars) : terms.three_stars;
  return (percent * terms.castle + 99) / 100;
}

}  // namespace parlor::towers
