// The numbers of data/rules.toml, which explains each. A client is sent only those that it needs.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"
#include "core/id.hpp"
#include "core/vec2.hpp"
#include "royale/shared/tick.hpp"

namespace parlor::royale {

enum class WeaponId : std::uint8_t { fists };
enum class ItemId : std::uint8_t {};
enum class ObstacleKindId : std::uint8_t {};
enum class BuildingKindId : std::uint8_t {};
enum class LandId : std::uint8_t {};

constexpr std::size_t max_item_kinds = 48;
constexpr int max_team_size = 4;

enum class WeaponKind : std::uint8_t { gun, melee, grenade, car };

/// Anything that can be blamed for a kill, or thrown.
struct Weapon {
  std::string id;
  WeaponKind kind = WeaponKind::gun;
  float range = 0;
  float body_damage = 0;
  float head_damage = 0;
  int magazine = 0;
  int pellets = 1;
  float spread = 0;
  Ticks fire_time = 0;
  Ticks reload_time = 0;
  float view_scale = 1;
  ItemId ammo{};
  ItemId item{};
  Ticks fuse = 0;
  float blast = 0;  ///< How far a grenade hurts. One that has no blast makes smoke.
  float appeal = 1;  ///< To a bot, beside a built-in weapon's 1.
};

enum class ItemKind : std::uint8_t { gun, ammo, medicine, helmet, vest, melee, grenade, scope, supply_crate };

/// Anything that can lie on the ground.
struct Item {
  std::string id;
  ItemKind kind = ItemKind::gun;
  int stack = 1;  ///< For a gun, the rounds in it.
  int limit = 1;
  WeaponId weapon{};
  float restores = 0;
  Ticks use_time = 0;
  float absorbs = 0;
  float view_scale = 1;
  bool in_play = true;  ///< Whether it can turn up under this rule set.
};

struct ObstacleKind {
  std::string id;
  bool square = false;
  float radius = 0;  ///< For a square, half of its side. Zero for a bush, which is not solid.
  float canopy = 0;
  float health = 0;
  int drops = 0;
};

/// The relative odds of each item, by `ItemId`.
using LootTable = std::vector<int>;

struct BuildingKind {
  std::string id;
  Grid<char> plan;  ///< See building.hpp.
  LootTable loot;
};

/// A biome.
struct Land {
  std::string id;
  std::vector<std::string> names;
  float walls = 0;
  float obstacles_per_100_tiles = 0;
  float buildings_per_100_tiles = 0;
  std::vector<int> obstacle_ratios;  ///< By `ObstacleKindId`.
  std::vector<int> building_odds;  ///< By `BuildingKindId`.
};

struct PlayerRules {
  float health = 0;
  float body_radius = 0;
  float head_radius = 0;
  float hand_reach = 0;
  float speed = 0;
  float healing_speed = 0;
  float crawling_speed = 0;
  float pickup_reach = 0;
  Ticks switch_time = 0;
  Ticks emote_time = 0;
};

struct TeamRules {
  Ticks knock_time = 0;
  float knock_health = 0;
  Ticks revive_time = 0;
  float revive_reach = 0;
  float revived_health = 0;
  Ticks ping_time = 0;
  Ticks spot_time = 0;
};

struct ViewRules {
  Vec2 size;
  Ticks lead_time = 0;
  float margin = 0;
  float item_radius = 0;
  Ticks survey_time = 0;
  Ticks max_rewind = 0;
  float earshot = 0;
  bool occlusion = true;  ///< No file can clear this. The secrecy test does, to show that it can fail.
};

struct MapRules {
  float size = 0;
  float min_size = 0;
  float tile = 0;
  int min_room = 0;
  int opening = 0;
  int longest_wall = 0;
  int obstacle_margin = 0;
  float scale = 1;
  float building_wall = 0;
  int place_size = 0;
  /// For a visitor's pack. A world is made between other rooms' ticks, so the searches in that end early.
  bool limits_search = false;
  std::vector<LandId> lands;
};

struct RiverRules {
  int count = 0;
  float width = 0;
  float slows_to = 1;
  int bridge_spacing = 0;
};

struct CarRules {
  float per_player = 0;
  float radius = 0;
  float speed = 0;
  float acceleration = 0;
  float braking = 0;
  float turn_rate = 0;
  WeaponId weapon{};
};

struct SmokeRules {
  float radius = 0;
  Ticks time = 0;
  float sight = 0;
};

struct AirdropRules {
  int count = 0;
  Ticks fall_time = 0;
  Ticks mark_time = 0;
  ItemId crate{};
  std::vector<ItemId> always;
  int finds = 0;
  LootTable loot;
};

struct LootRules {
  std::vector<ItemId> start;
  float start_reach = 0;
  float piles_per_player = 0;
  LootTable floor;
  LootTable crate;
};

struct ZonePhase {
  Ticks wait = 0;
  Ticks shrink = 0;
  float radius = 0;
  float damage = 0;
};

enum class Difficulty : std::uint8_t { easy, normal, hard };
constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};

struct Skill {
  Ticks reaction = 0;
  float aim_error = 0;
  float turn_rate = 0;
  float leading = 0;
  float tactics = 0;
  Ticks pause = 0;
};

/// Those of one rule set.
struct Rules {
  int max_players = 0;
  int tick_rate = 0;
  Ticks send_interval = 0;
  Ticks stand_in_time = 0;
  Ticks truce = 0;  ///< From the start, until a bot will strike first.
  PlayerRules player;
  TeamRules team;
  ViewRules view;
  float bullet_speed = 0;
  std::vector<Weapon> weapons;
  std::vector<Item> items;
  std::vector<ItemId> helmets;
  std::vector<ItemId> vests;
  std::vector<ItemId> scopes;
  MapRules map;
  std::vector<ObstacleKind> obstacles;
  ObstacleKindId door{};
  std::vector<BuildingKind> buildings;
  std::vector<Land> lands;
  RiverRules river;
  CarRules car;
  SmokeRules smoke;
  AirdropRules airdrop;
  LootRules loot;
  std::vector<ZonePhase> zone;
  std::array<Skill, difficulty_names.size()> skills;

  const Weapon& operator[](WeaponId id) const { return weapons[index(id)]; }
  const Item& operator[](ItemId id) const { return items[index(id)]; }
  const ObstacleKind& operator[](ObstacleKindId id) const { return obstacles[index(id)]; }
  const BuildingKind& operator[](BuildingKindId id) const { return buildings[index(id)]; }
  const Land& operator[](LandId id) const { return lands[index(id)]; }
  const Skill& operator[](Difficulty level) const { return skills[index(level)]; }

  [[nodiscard]] float per_tick(float per_second) const { return per_second / static_cast<float>(tick_rate); }
  [[nodiscard]] Ticks ticks(float seconds) const {
    return round_to_int(seconds * static_cast<float>(tick_rate));
  }
  [[nodiscard]] float seconds(Ticks count) const {
    return static_cast<float>(count) / static_cast<float>(tick_rate);
  }
};

}  // namespace parlor::royale
