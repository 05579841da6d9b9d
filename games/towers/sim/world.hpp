#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "towers/shared/order.hpp"
#include "towers/sim/enemy_grid.hpp"
#include "towers/sim/tower_grid.hpp"

namespace parlor::towers {

/// Enemies strike, regenerate and hasten others once in so many steps.
constexpr int pulse_steps = 9;

/// Something bought for a rival, which the versus match has yet to deliver.
struct Dispatch {
  std::size_t send = 0;
  std::optional<std::size_t> side;
};

/// One board and its rules. An enemy with no health stays in the list until the step ends, so that the
/// indices in the enemy grid stay valid.
struct World : Scene {
  /// At the start of a game.
  World(Scenario played, std::uint64_t secret);
  World(Scenario played, Scene resumed, std::uint64_t secret);

  Scenario scenario;
  std::uint64_t seed;
  std::array<int, most_players> kills_by_player{};  ///< Since it was started or resumed.
  std::vector<int> kills_by_tower = std::vector<int>(scenario.towers.size());  ///< Likewise, by kind.
  std::size_t most_enemies = SIZE_MAX;  ///< At one time, as is the next.
  std::size_t most_soldiers = SIZE_MAX;
  std::vector<Event> events;  ///< Until somebody takes them. So are the next.
  std::vector<Dispatch> dispatches;
  std::vector<Enemy> brood;  ///< Split or summoned. They join the others when the step ends.
  EnemyGrid enemy_grid;  ///< Valid from the enemies' move to the end of a step.
  TowerGrid tower_grid;
};

void seat_player(World& world, PlayerId id, std::string name);
/// Carries the order out if it is allowed. Pointing and looking are the match's business.
Verdict apply_order(World& world, PlayerId player, const Order& order);
void step(World& world);

// The parts of a step.

void begin_wave(World& world);
void send_enemies(World& world);
void admit_arrivals(World& world);
void march(World& world);
void use_enemy_abilities(World& world);
void reveal_enemies(World& world);
void burn_enemies(World& world);
void fight(World& world);
void fly_bullets(World& world);
void fire_towers(World& world);
/// Removes the dead, and adds the brood.
void settle_enemies(World& world);

// What those share. An enemy is given by its index in the list.

/// The full health of an enemy of that wave, against as many players as there are now.
int health_in_wave(const Scenario& scenario, const Scene& scene, EnemyKindId kind, int wave);
void add_brood(World& world, const Enemy& parent, const Brood& brood);
void explode(World& world, std::size_t place);

struct Hit {
  const Attack& attack;
  int bonus = 0;  ///< A percentage of its damage.
  Source source;
};
void hit_enemy(World& world, std::size_t place, const Hit& hit);
/// Hits all within the attack's splash of a point.
void hit_area(World& world, Vec2 centre, const Hit& hit);
/// Charges an enemy's allowance of `Terms::longest_hold`. Returns how many of the steps it grants.
int hold(const World& world, Enemy& enemy, int steps);

/// Gives a barracks the soldiers of its level, and sends them to its rally point.
void muster(World& world, const Tower& barracks);
void dismiss_soldiers(World& world, TilePos barracks);
void summon_soldiers(World& world, const Power& power, Vec2 at, const Source& source);
void give_hero(World& world, PlayerId player, std::size_t hero);
void hurt_unit(World& world, Unit& unit, int damage);

inline void add_to(int& amount, int gain) {
  amount = static_cast<int>(
      std::clamp<std::int64_t>(std::int64_t{amount} + gain, -largest_amount, largest_amount));
}

inline void count_down(int& steps) { steps = std::max(0, steps - 1); }

/// Whether it is this one's turn, when all of a kind do something at intervals but not all at once.
inline bool is_due(const World& world, auto id, int every) {
  return every > 0 && (world.tick + index(id)) % every == 0;
}

}  // namespace parlor::towers
