#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/disc_list.hpp"
#include "core/random.hpp"
#include "engine/seat.hpp"
#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

enum class CarId : std::uint16_t {};

struct DamageSource {
  Cause cause = Cause::weapon;
  std::optional<Seat> attacker;  ///< Nobody, for one's own grenade.
  WeaponId weapon{};
  bool headshot = false;
};

/// Where a player was in each of the last few ticks, for lag compensation.
class PositionHistory {
 public:
  static constexpr std::size_t length = 32;

  void fill(Vec2 position) { places_.fill(position); }
  Vec2& operator[](Tick tick) { return places_[index(tick) % length]; }
  const Vec2& operator[](Tick tick) const { return places_[index(tick) % length]; }

 private:
  std::array<Vec2, length> places_;
};

/// A player's way down from the plane.
struct Glide {
  Vec2 landing;
  bool chosen = false;
  bool steered = false;  ///< By hand, so that it does not end at `landing`.
  bool follows = false;
  bool descending = false;
  Tick descends{};
};

struct Player {
  Body body;
  Vec2 velocity;  ///< In px a tick, over the last command.
  Tick attacked_at = long_ago;
  TeamId team{};
  Seat squad{};  ///< Its first seat. The others follow it.
  std::uint8_t squad_size = 1;
  Tick shield_until{};
  std::uint8_t outfit = 0;
  std::uint8_t emote = 0;
  Tick emote_until{};
  TilePos ping;
  Tick ping_until{};
  Seat patient{};  ///< While reviving.
  CarId car{};  ///< While riding.
  Tick run_over_at = long_ago;
  Seat watching{};  ///< Themself, until they die.
  DamageSource downed_by;  ///< What knocked or killed them.
  Tick died_at{};
  Ticks lag = 0;  ///< How far their screen is from the host's present, by the host's measure. None for a bot.
  int kills = 0;
  float damage_dealt = 0;
  std::string name;
  Random random{0};
  PositionHistory trail;
  Seat leader{};  ///< Of the squad.
  Glide glide;
  int deaths = 0;
  bool began_infected = false;
  std::vector<TilePos> path;  ///< See `Result::path`.

  [[nodiscard]] bool alive() const { return body.life != Life::dead; }
  /// Whether anything on the ground can see or touch them.
  [[nodiscard]] bool afoot() const { return alive() && !body.airborne(); }
};

struct Team {
  std::vector<Seat> members;
  int rank = 0;  ///< Zero while it is still in.
  std::vector<TilePos> spotted;
  std::vector<TilePos> revealed;
  int score = 0;
};

struct Bullet {
  Key key = 0;
  Seat shooter{};
  WeaponId weapon{};
  Angle angle;
  Ray path;  ///< From where it is now.
  float range_left = 0;
  Ticks rewind = 0;
};

/// Also a fire, and a barrel or a car that is about to blow up.
struct Grenade {
  Key key = 0;
  Seat thrower{};
  WeaponId weapon{};
  Vec2 position;
  Vec2 velocity;  ///< In px a tick.
  Tick bursts{};  ///< Or burns out.
  bool burning = false;
};

struct Car {
  Chassis chassis;
  std::vector<Seat> riders;  ///< All of one team, in the order of `CarSeat`.
  float damage = 0;
  CarState state = CarState::sound;
};

/// A gunshot, or a blast.
struct Noise {
  Vec2 position;
  std::optional<Seat> shooter;
};

/// A short visual effect.
struct Effect {
  EffectKind kind = EffectKind::wall_hit;
  Vec2 position;
  Angle direction;
  ObstacleKindId obstacle{};
  std::optional<Seat> by;
  std::optional<Seat> on;
  float damage = 0;
  WeaponId weapon{};
};

/// A knock or a death. Everybody is told of each.
struct Downing {
  Seat victim{};
  DamageSource blow;
  bool knock = false;
  Tick tick{};
  Vec2 place;
  DamageSource downed_by;  ///< For somebody who bled out, what knocked them.
};

struct Zone {
  ZoneSchedule schedule;
  std::size_t phase = 0;
};

/// A player as an enemy sees them. It is worked out once for all who look.
struct Figure {
  SeenPlayer seen;
  TeamId team{};
};

/// Where things are. See `index_world`.
struct SpatialIndex {
  /// Where each kind begins in `actors`. The players come first, by seat.
  struct Starts {
    std::uint32_t bullets = 0;
    std::uint32_t effects = 0;
    std::uint32_t cars = 0;
    std::uint32_t grenades = 0;
  };

  DiscList players;  ///< Those afoot by seat, and then the cars that can be wrecked, as points.
  DiscList actors;  ///< All that moves and can be seen. This and the next are marked by `cover_over`.
  DiscList piles;
  Starts starts;
  std::vector<Figure> figures;
  std::vector<std::uint32_t> gliders;  ///< Their seats. They are not among the actors.
  bool piles_changed = true;
  int terrain_revision = 0;  ///< For which the piles were marked.
};

/// The authoritative state of a match. Only the simulation reads it: clients and bots get a `Snapshot`.
struct World {
  World(const Rules& match_rules, std::shared_ptr<const Map> match_map, std::uint64_t secret_seed)
      : rules(match_rules), map(std::move(match_map)), terrain(*map, Condition::intact), seed(secret_seed) {
    for (const Obstacle& obstacle : map->obstacles()) obstacle_health.push_back(rules[obstacle.kind].health);
  }

  Player& operator[](Seat seat) { return players[index(seat)]; }
  const Player& operator[](Seat seat) const { return players[index(seat)]; }
  Team& operator[](TeamId team) { return teams[index(team)]; }
  const Team& operator[](TeamId team) const { return teams[index(team)]; }
  Car& operator[](CarId car) { return cars[index(car)]; }

  [[nodiscard]] std::span<const Seat> squad_of(const Player& player) const {
    return std::span(seats).subspan(index(player.squad), player.squad_size);
  }
  [[nodiscard]] Vec2 middle() const { return Vec2{map->size(), map->size()} / 2; }

  [[nodiscard]] bool over() const { return teams_left <= 1; }
  [[nodiscard]] bool is_view_tick() const { return since_start(tick) % rules.send_interval == 0; }

  const Rules& rules;
  std::shared_ptr<const Map> map;
  Terrain terrain;
  std::vector<float> obstacle_health;
  std::uint64_t seed;
  Goal goal = Goal::survive;
  Flight flight;
  Tick tick{};
  std::vector<Seat> seats;  ///< All of them, in order.
  std::vector<Player> players;
  std::vector<Team> teams;
  int players_left = 0;
  int teams_left = 0;
  std::vector<Pile> piles;  ///< This and the next three are in order of key.
  std::vector<Bullet> bullets;
  std::vector<Grenade> grenades;
  std::vector<Smoke> smokes;
  std::vector<Car> cars;
  std::vector<Airdrop> airdrops;
  std::vector<Alarm> alarms;
  std::vector<ObstacleId> unlocked;  ///< The vault doors whose alarms have been set off.
  Beacons spent_beacons = 0;
  Scoreboard scores;
  Key last_key = 0;
  std::vector<Effect> effects;  ///< This and `noises` are since the last view tick.
  std::vector<Noise> noises;
  std::vector<Downing> downings;
  std::vector<int> attacks = std::vector<int>(rules.weapons.size());  ///< So far, by weapon.
  std::vector<int> pick_ups = std::vector<int>(rules.items.size());  ///< By item.
  Zone zone;
  SpatialIndex where;
};

/// To an enemy.
inline Appearance appearance_of(const World& world, const Player& player) {
  const Body& body = player.body;
  return {.outfit = player.outfit,
          .weapon = body.inventory.weapon(),
          .helmet = body.inventory.tier(world.rules.helmets, world.rules),
          .vest = body.inventory.tier(world.rules.vests, world.rules),
          .backpack = body.inventory.tier(world.rules.backpacks, world.rules),
          .knocked = body.life == Life::knocked,
          .task = body.task,
          .emote = world.tick < player.emote_until ? player.emote : std::uint8_t{0},
          .seat = body.ride.seat,
          .air = body.air,
          .shielded = world.tick < player.shield_until,
          .winding = body.wound > 0};
}

/// Since the last view tick.
inline bool just_attacked(const World& world, const Player& player) {
  return world.tick - player.attacked_at < world.rules.send_interval;
}

inline SeenCar seen_car(const Car& car, Key key = 0) {
  return {key, as_seen(car.chassis.position), car.chassis.heading.rounded_to(seen_aim_bits), false,
          car.state};
}
inline SeenGrenade seen_grenade(const Grenade& grenade) {
  return {grenade.key, as_seen(grenade.position), grenade.weapon, grenade.burning};
}

/// Adds a team with a player at each of the places.
void add_team(World& world, std::span<const Vec2> places, std::size_t squad_size = max_squad_size);
/// Puts a dead player back, whole and with nothing.
void bring_back(World& world, Seat seat, Vec2 place);

void index_players(World& world);
/// Brings the rest of `World::where` up to date, as `build_snapshot` needs.
void index_world(World& world);

std::uint64_t hash_world(const World& world);

}  // namespace parlor::royale
