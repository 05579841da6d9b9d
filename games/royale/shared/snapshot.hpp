// What one player may know at one moment. Values are already rounded to the precision of the wire, so a bot,
// the encoder and a client all work from the same thing.

#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "royale/shared/body.hpp"
#include "royale/shared/zone_schedule.hpp"

namespace parlor::royale {

/// Identifies an entity in a list, and is the host's sort key. It is never sent: a client numbers things
/// itself as they appear, so an id cannot reveal who somebody is or how much has happened out of sight.
using Key = std::uint32_t;

/// Players draw one of the first `outfit_count`.
constexpr std::size_t outfit_count = 8;
constexpr std::uint8_t infected_outfit = 8;
constexpr std::uint8_t dummy_outfit = 9;
/// The `Appearance::mate` of a teammate in another squad.
constexpr std::uint8_t ally = max_squad_size + 1;
constexpr std::size_t emote_count = 6;
constexpr int seen_aim_bits = 8;

struct Appearance {
  std::uint8_t outfit = 0;
  std::uint8_t mate = 0;  ///< The place in the viewer's squad, from 1, or `ally`; zero for an enemy.
  WeaponId weapon{};
  std::uint8_t helmet = 0;  ///< This and the next two are tiers, or zero for none.
  std::uint8_t vest = 0;
  std::uint8_t backpack = 0;
  bool knocked = false;
  Task task = Task::none;
  std::uint8_t emote = 0;
  CarSeat seat = CarSeat::none;
  Air air = Air::ground;
  bool shielded = false;
  bool winding = false;

  /// Compared as one block of memory, because every view compares this for every visible player.
  friend bool operator==(const Appearance& one, const Appearance& other) {
    return std::memcmp(&one, &other, sizeof one) == 0;
  }
};

static_assert(std::has_unique_object_representations_v<Appearance>);

struct SeenPlayer {
  Key key = 0;
  Vec2 position;
  Angle aim;
  bool attacked = false;  ///< Since the last view.
  Appearance appearance;
};

struct Pile {
  Key key = 0;
  Vec2 position;
  ItemId item{};
  std::uint16_t count = 0;  ///< For a gun, the rounds in it.
};

/// A bullet is sent once, where it was first seen, and a client flies it on from there.
struct SeenBullet {
  Key key = 0;
  Vec2 position;
  Tick at{};
  Angle direction;
  WeaponId weapon{};
  bool own = false;
};

struct SeenCar {
  Key key = 0;
  Vec2 position;
  Angle heading;
  bool own = false;  ///< The viewer is in it.
  CarState state = CarState::sound;
};

struct SeenGrenade {
  Key key = 0;
  Vec2 position;
  WeaponId weapon{};
  bool burning = false;
};

struct Smoke {
  Key key = 0;
  Vec2 position;
  Tick rises{};
  Tick clears{};

  /// It billows out for half a second, and shrinks away in another.
  [[nodiscard]] Circle at(float ticks, const Rules& rules) const {
    const float from_an_end = std::min(ticks - moment_of(rises), moment_of(clears) - ticks);
    return {position, rules.smoke.radius * std::clamp(rules.per_tick(2 * from_an_end), 0.0F, 1.0F)};
  }

  friend bool operator==(const Smoke&, const Smoke&) = default;
};

/// Everybody is told of it. Once it has landed its crate is a pile, and is seen or not like any other.
struct Airdrop {
  Vec2 place;
  Tick lands{};

  friend bool operator==(const Airdrop&, const Airdrop&) = default;
};

/// A vault's door is being opened, or a beacon is calling. Everybody is told of it.
struct Alarm {
  Vec2 place;
  Tick ends{};

  friend bool operator==(const Alarm&, const Alarm&) = default;
};

/// The eighths of the compass from which unseen shots came, a bit for each, from +x toward +y.
using Bearings = std::uint8_t;
constexpr int bearing_count = 8;
constexpr Angle bearing_angle(int bearing) {
  return Angle::from_units(bearing * Angle::full_turn / bearing_count);
}

enum class EffectKind : std::uint8_t {
  wall_hit,
  obstacle_hit,
  body_hit,
  head_hit,
  destroyed,
  death,
  blast,
  armour_break,
  near_miss,  ///< A client works these out itself.
};

struct SeenEffect {
  EffectKind kind = EffectKind::wall_hit;
  Vec2 position;
  Angle direction;
  ObstacleKindId obstacle{};
  bool by_me = false;
  bool on_me = false;
  int damage = 0;  ///< Told only to the one who dealt it.
  WeaponId weapon{};  ///< Of a blast.
};

/// A member of the viewer's squad, known wherever they are.
struct Mate {
  std::string name;
  Vec2 position;
  std::uint8_t health_percent = 0;
  Life life = Life::standing;
  std::uint8_t revival_percent = 0;  ///< From 1 while they are being revived.
  std::optional<TilePos> ping;
};

/// How the match went for the viewer. They are told once they are out, or it is over.
struct Result {
  int rank = 0;  ///< Zero while their team is still in.
  int teams = 0;
  int kills = 0;
  int damage = 0;
  int seconds = 0;
  bool over = false;
  std::string winner;
  int deaths = 0;
  std::vector<TilePos> path;  ///< Where they went. Tile (0, 0) stands between two lives.

  friend bool operator==(const Result&, const Result&) = default;
};

/// The viewer's way down.
struct Descent {
  Vec2 landing;
  bool chosen = false;  ///< Otherwise `landing` is where the host will put them if they do nothing.
  bool follows = false;
  std::uint8_t leader = 0;  ///< The place in the squad, from 1.
  Tick lands{};  ///< While gliding: the latest that the descent will begin.

  friend bool operator==(const Descent&, const Descent&) = default;
};

struct Snapshot {
  Tick tick{};
  /// The viewer is dead, and all below but `result` is what the player whom they watch perceives.
  bool watching = false;
  Body self;
  Appearance self_looks;
  bool self_attacked = false;
  int kills = 0;
  int alive = 0;
  ZoneSchedule zone;
  std::vector<SeenPlayer> players;
  std::vector<Pile> piles;
  std::vector<SeenBullet> bullets;
  std::vector<SeenCar> cars;
  std::vector<SeenGrenade> grenades;
  std::vector<Smoke> smokes;
  std::vector<Airdrop> airdrops;
  Bearings heard = 0;
  std::vector<SeenEffect> effects;
  std::vector<ObstacleId> damage;  ///< The obstacles that have just been seen to change.
  std::vector<Mate> team;
  std::vector<TilePos> spotted;  ///< Enemies whom a teammate sees, or whom the goal has revealed.
  std::vector<Alarm> alarms;
  Beacons spent_beacons = 0;
  Descent descent;
  TeamId side{};  ///< Only where there is a scoreboard.
  Scoreboard scores;
  Tick respawns{};
  std::optional<Result> result;
};

/// An obstacle in a chunk that has just come near, or one that has been seen to change.
struct ObstacleUpdate {
  TilePos corner;
  ObstacleKindId kind{};
  Condition condition{};
};

enum class Cause : std::uint8_t { weapon, zone, bleeding };

/// A line of the kill feed.
struct Notice {
  std::string attacker;
  std::string victim;
  Cause cause = Cause::weapon;
  WeaponId weapon{};
  bool knock = false;
  bool headshot = false;
  bool by_me = false;
  bool on_me = false;
};

/// The reliable events of a view: each is sent once, in order, and never skipped.
struct ViewEvents {
  std::uint32_t commands_done = 0;  ///< Since the last view.
  bool keeps_piles = false;  ///< Loot was not looked at, so it is as in the last view.
  std::vector<ObstacleUpdate> obstacles;
  std::vector<Notice> notices;
};

}  // namespace parlor::royale
