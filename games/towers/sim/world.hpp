#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "towers/shared/order.hpp"
#include "towers/sim/enemy_grid.hpp"

namespace parlor::towers {

/// Coins, scores and healths stop here, well within what the codec holds.
constexpr int largest_amount = 200'000'000;

struct World : Scene {
  /// At the start of a game.
  World(Scenario played, std::uint64_t secret);
  World(Scenario played, Scene resumed, std::uint64_t secret);

  Scenario scenario;
  std::uint64_t seed;
  std::array<int, most_players> kills_by_player{};  ///< Since it was started or resumed.
  std::vector<int> kills_by_tower = std::vector<int>(scenario.towers.size());  ///< Likewise, by kind.
  std::size_t most_enemies = SIZE_MAX;  ///< At one time.
  std::vector<Event> events;  ///< Until somebody takes them.
  EnemyGrid enemy_grid;  ///< Valid from the enemies' move to the end of a step.
};

void seat_player(World& world, PlayerId id, std::string name);
/// Carries the order out if it is allowed.
Verdict apply_order(World& world, PlayerId player, const Order& order);
void step(World& world);

// The parts of a step.

void begin_wave(World& world);
void send_enemies(World& world);
void march(World& world);
void heal(World& world);
void fly_bullets(World& world);
void fire_towers(World& world);

/// The full health of an enemy of that wave, against as many players as there are now.
int health_in_wave(const Scenario& scenario, const Scene& scene, EnemyKindId kind, int wave);

inline void add_to(int& amount, int gain) {
  amount = std::clamp(amount + gain, -largest_amount, largest_amount);
}

inline void pay_everybody(World& world, int coins) {
  for (Player& player : world.players) {
    if (player.present) add_to(player.coins, coins);
  }
}

}  // namespace parlor::towers
