// The numbers of data/rules.toml, which explains each. A client is sent only those that it needs.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"
#include "core/id.hpp"
#include "core/vec2.hpp"
#include "royale/shared/goal.hpp"
#include "royale/shared/tick.hpp"

namespace parlor::royale {

enum class WeaponId : std::uint8_t { fists };
enum class ItemId : std::uint8_t {};
enum class ObstacleKindId : std::uint8_t {};
enum class BuildingKindId : std::uint8_t {};
enum class LandId : std::uint8_t {};

constexpr std::size_t max_item_kinds = 103;
/// A squad shares a HUD, a car and a landing. It is the whole team, unless that is larger.
constexpr int max_squad_size = 4;
constexpr int max_tier = 3;

enum class WeaponKind : std::uint8_t { gun, melee, grenade, car, explosive };
enum class ShotLook : std::uint8_t { bullet, bolt, beam, flame, shell, rocket };
enum class Rarity : std::uint8_t { common, uncommon, rare, epic };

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
  float blast = 0;  ///< How far its explosion or fire hurts. A grenade that has no blast makes smoke.
  float blast_damage = 0;  ///< At the centre. For a fire, each second.
  float appeal = 1;  ///< To a bot, beside a common built-in weapon's 1.
  int burst = 1;
  Ticks burst_time = 0;
  Ticks wind_time = 0;  ///< For which the trigger is held before it fires.
  bool spins = false;  ///< It stays wound up between shots. Otherwise each shot is charged.
  int reload_rounds = 0;  ///< Zero for the whole magazine at once.
  float velocity = 1;
  float slows_to = 1;
  bool silent = false;
  bool akimbo = false;
  ShotLook shot = ShotLook::bullet;
  bool on_contact = false;
  Ticks burn_time = 0;

  /// From one pull of the trigger to the next.
  [[nodiscard]] Ticks cycle() const { return fire_time + (burst - 1) * burst_time + (spins ? 0 : wind_time); }
};

/// What perks change. The numbers are factors, but for `kill_heals`.
struct Traits {
  float speed = 1;
  float reload_time = 1;
  float use_time = 1;
  float spread = 1;
  float damage_taken = 1;
  float blast_taken = 1;
  float kill_heals = 0;
  bool silent = false;
  bool swims = false;

  void add(const Traits& more) {
    for (const auto factor : {&Traits::speed, &Traits::reload_time, &Traits::use_time, &Traits::spread,
                              &Traits::damage_taken, &Traits::blast_taken})
      this->*factor *= more.*factor;
    kill_heals += more.kill_heals;
    silent = silent || more.silent;
    swims = swims || more.swims;
  }
};

enum class ItemKind : std::uint8_t {
  gun,
  ammo,
  medicine,
  helmet,
  vest,
  melee,
  grenade,
  scope,
  supply_crate,
  backpack,
  boost,
  perk,
};

/// Anything that can lie on the ground.
struct Item {
  std::string id;
  ItemKind kind = ItemKind::gun;
  int stack = 1;  ///< For a gun, the rounds in it. For armour that wears, the damage that it can absorb.
  int limit = 1;
  WeaponId weapon{};
  float restores = 0;
  Ticks use_time = 0;
  float absorbs = 0;
  float view_scale = 1;
  bool in_play = true;  ///< Whether it can turn up under this rule set.
  Rarity rarity = Rarity::common;
  std::uint8_t tier = 0;  ///< Which picture of armour or a backpack is worn, from 1.
  float carries = 1;
  Ticks lasts = 0;
  Traits traits;

  /// Whether a backpack lets a player carry more of it.
  [[nodiscard]] bool is_supply() const {
    return kind == ItemKind::ammo || kind == ItemKind::medicine || kind == ItemKind::grenade ||
           kind == ItemKind::boost;
  }
};

struct ObstacleKind {
  std::string id;
  bool square = false;
  float radius = 0;  ///< For a square, half of its side. Zero for a bush, which is not solid.
  float canopy = 0;
  float health = 0;
  int drops = 0;
  bool explodes = false;
  char letter = 0;  ///< Of furniture, in a plan.
};

/// The relative odds of each item, by `ItemId`.
using LootTable = std::vector<int>;

struct BuildingKind {
  std::string id;
  Grid<char> plan;  ///< See building.hpp.
  LootTable loot;
  Ticks alarm_time = 0;
  bool shore = false;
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
  std::optional<BuildingKindId> landmark;
  int lakes = 0;
  LootTable loot;  ///< Empty if it has none of its own.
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
  int max_perks = 0;
  float boost_heals = 0;
  float boost_speed = 1;
  Ticks boost_limit = 0;
};

struct TeamRules {
  Ticks knock_time = 0;
  float knock_health = 0;
  Ticks revive_time = 0;
  float revive_reach = 0;
  float revived_health = 0;
  Ticks ping_time = 0;
  Ticks spot_time = 0;
  Ticks call_time = 0;
};

struct ViewRules {
  Vec2 size;
  Ticks lead_time = 0;
  float margin = 0;
  float item_radius = 0;
  Ticks survey_time = 0;
  Ticks max_rewind = 0;
  float earshot = 0;
  float window_reach = 0;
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
  bool island = false;
  float road_width = 0;
};

struct FlightRules {
  Ticks wait = 0;
  float speed = 0;
  float glide_speed = 0;
  Ticks glide_time = 0;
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
  float health = 0;  ///< Zero if cars cannot be wrecked.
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

/// One of the goals that have respawns.
struct RoundRules {
  Ticks time = 0;
  Ticks respawn_time = 0;
  int score = 0;
  Ticks reveal_time = 0;
};

struct GoalRules {
  int max_players = 0;
  Ticks shield_time = 0;
  std::vector<ItemId> kit;
  LootTable guns;
  std::vector<ItemId> ladder;
  float hill_radius = 0;
  Ticks hill_time = 0;
  std::vector<ItemId> infected_kit;
  float infected_share = 0;
  std::vector<ItemId> practice_loot;
  std::array<RoundRules, goal_names.size()> rounds;

  const RoundRules& operator[](Goal goal) const { return rounds[index(goal)]; }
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
  bool paces_fights = false;
  bool armour_wears = false;
  PlayerRules player;
  TeamRules team;
  ViewRules view;
  float bullet_speed = 0;
  std::vector<Weapon> weapons;
  std::vector<Item> items;
  std::vector<ItemId> helmets;
  std::vector<ItemId> vests;
  std::vector<ItemId> scopes;
  std::vector<ItemId> backpacks;
  std::vector<ItemId> perks;
  std::vector<ItemId> hash_order;  ///< Every item, as `hash_world` numbers them.
  WeaponId explosive{};  ///< What barrels and cars blow up as.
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
  FlightRules flight;
  GoalRules goals;
  std::vector<ZonePhase> zone;
  std::array<Skill, difficulty_names.size()> skills;

  const Weapon& operator[](WeaponId id) const { return weapons[index(id)]; }
  const Item& operator[](ItemId id) const { return items[index(id)]; }
  const ObstacleKind& operator[](ObstacleKindId id) const { return obstacles[index(id)]; }
  const BuildingKind& operator[](BuildingKindId id) const { return buildings[index(id)]; }
  const Land& operator[](LandId id) const { return lands[index(id)]; }
  const Skill& operator[](Difficulty level) const { return skills[index(level)]; }

  /// Fills `helmets` and the four lists after it, from the items.
  void list_gear() {
    const auto all = [this](ItemKind kind) {
      std::vector<ItemId> ids;
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].kind == kind && items[i].in_play) ids.push_back(static_cast<ItemId>(i));
      }
      return ids;
    };
    helmets = all(ItemKind::helmet);
    vests = all(ItemKind::vest);
    scopes = all(ItemKind::scope);
    backpacks = all(ItemKind::backpack);
    perks = all(ItemKind::perk);
  }

  [[nodiscard]] float per_tick(float per_second) const { return per_second / static_cast<float>(tick_rate); }
  [[nodiscard]] Ticks ticks(float seconds) const {
    return round_to_int(seconds * static_cast<float>(tick_rate));
  }
  [[nodiscard]] float seconds(Ticks count) const {
    return static_cast<float>(count) / static_cast<float>(tick_rate);
  }
};

}  // namespace parlor::royale
