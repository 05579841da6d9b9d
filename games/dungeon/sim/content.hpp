// Everything that data/content.toml and data/modern.toml say. Those files explain each number.

#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/id.hpp"
#include "dungeon/sim/ids.hpp"
#include "dungeon/sim/modern_rules.hpp"
#include "dungeon/sim/sheet.hpp"
#include "dungeon/sim/traits.hpp"
#include "engine/names.hpp"

namespace parlor::dungeon {

enum class Ruleset : std::uint8_t { classic, modern };
constexpr std::array<std::string_view, 2> ruleset_names{"classic", "modern"};

struct Blow {
  TilePos cell;
  int damage = 0;
};
/// Each cell is (forward, sideways), and is there once.
using Pattern = std::vector<Blow>;

enum class ItemKind : std::uint8_t {
  consumable,
  weapon,
  accessory,
  spell,
  wand,
  thrown,
  potion,
  scroll,
  // The rest are described as items are, but never lie on the floor.
  ability,
  talent,
  enchantment,
  hazard,
  shrine,
};
constexpr bool is_carried(ItemKind kind) { return kind < ItemKind::ability; }
/// Whether several share a slot.
constexpr bool stacks(ItemKind kind) { return kind >= ItemKind::thrown && kind <= ItemKind::scroll; }

/// Each tier of a weapon is an item of its own.
struct Item {
  std::string key;  ///< Its label, normalized.
  std::string name;
  ItemKind kind = ItemKind::consumable;
  int tier = 0;
  PictureId picture{};
  Pattern pattern;
  Traits traits;
  std::string effect;
  int price = 0;
  bool is_disguise = false;  ///< What a potion or a scroll is shown as until it is identified.
  bool is_curse = false;

  /// As a map names it.
  [[nodiscard]] std::string label() const { return tier > 0 ? name + ":" + std::to_string(tier) : name; }
};

/// Which cell an attack with a range falls round.
enum class Aim : std::uint8_t { hero, past, ahead };
constexpr std::array<std::string_view, 3> aim_names{"hero", "past", "ahead"};

struct Attack {
  Pattern pattern;
  int range = 0;  ///< If not zero, the pattern lies round the hero's cell.
  int rest = 0;
  SpeciesId summons = SpeciesId::none;
  Traits traits;
  Aim aim = Aim::hero;
  int phase = 0;  ///< If not zero, it is made only in that phase.
};

enum class Rank : std::uint8_t { passive, normal, elite, boss };
constexpr std::array<std::string_view, 4> rank_names{"passive", "normal", "elite", "boss"};

/// What a mob does besides chasing and attacking. Each is zero for a mob of Classic.
enum class Habit : std::uint8_t {
  fast,
  immobile,
  keeps_away,
  grows,
  twins,
  regenerates,
  mends,
  guards,
  spellproof,
  weaponproof,
  blinks,
  swims,
  lurks,
  shouts,
};
constexpr auto habit_names = std::to_array<std::string_view>(
    {"fast", "immobile", "keeps_away", "grows", "twins", "regenerates", "mends", "guards", "spellproof",
     "weaponproof", "blinks", "swims", "lurks", "shouts"});

struct Species {
  std::string key;
  std::string name;
  Rank rank = Rank::normal;
  PictureId picture{};
  int health = 1;
  int experience = 0;
  int sight = 0;
  std::vector<Attack> attacks;
  int flees_below = 0;  ///< Percent of its health, as is the next.
  int hostile_below = 0;
  int trinket_chance = 0;
  int brood = 0;
  bool crosses_walls = false;
  bool splits = false;
  std::vector<int> gids;
  std::string gid_name;  ///< What those tiles show.
  Traits traits;
  std::array<int, habit_names.size()> habits{};
  std::vector<int> phases;  ///< The percentages of its health below which each later phase begins.
  ItemId bursts = ItemId::none;  ///< The hazard that its death sets off.
  SpeciesId leaves = SpeciesId::none;  ///< Two of these take its place, while it has any brood.
  bool mimics = false;  ///< While it lurks, it is shown as a chest.

  int operator[](Habit habit) const { return habits[index(habit)]; }
};

struct Theme {
  std::string key;
  std::string light;
  std::vector<PictureId> floors;
  std::vector<PictureId> walls;
  PictureId roof{};
  std::vector<PictureId> decorations;
  std::array<std::vector<SpeciesId>, rank_names.size()> mobs;
  Region region;
};

struct Size {
  std::string key;
  int cells = 0;
  int bosses = 0;
};

/// Each is a percentage.
struct Difficulty {
  std::string key;
  int health = 0;
  int damage = 0;
  int crowd = 0;
};

struct HeroRules {
  std::vector<int> health;  ///< At each level.
  std::vector<int> experience;  ///< From each level to the next.
  int mana = 0;
  int full_mana = 0;
  int mana_regen = 0;
  int sight = 0;
  Pattern unarmed;
  std::vector<ItemId> starts_with;
};

struct GenerationRules {
  int smallest_plot = 0;
  int cells_per_mob = 0;
  int cells_per_decoration = 0;
  int elite_rooms = 0;
  int treasure_rooms = 0;
  int passive_chance = 0;
  int food_chance = 0;
  int health_per_floor = 0;
  int damage_per_floor = 0;
};

struct ScoreRules {
  int floor = 0;
  int chest = 0;
  int victory = 0;
};

/// One set of rules. Modern's lists begin with Classic's, so an id of Classic is good in both.
struct Content {
  Ruleset ruleset = Ruleset::classic;
  std::shared_ptr<const Content> modern;  ///< Null in Modern itself.
  HeroRules hero;
  GenerationRules generation;
  ScoreRules score;
  std::vector<Item> items;
  std::vector<Species> species;
  std::array<SpeciesId, rank_names.size()> usual{};
  std::vector<Theme> themes;
  std::vector<Size> sizes;
  std::vector<Difficulty> difficulties;
  PartyRules party;
  ModernRules extras;  ///< Empty in Classic.
  const Buffer* sheet_png = nullptr;  ///< The sprite sheet, encoded for the page.

  const Item& operator[](ItemId id) const { return items[index(id)]; }
  const Species& operator[](SpeciesId id) const { return species[index(id)]; }

  [[nodiscard]] bool is_modern() const { return ruleset == Ruleset::modern; }
  [[nodiscard]] const Content& under(Ruleset wanted) const {
    return wanted == Ruleset::modern && modern ? *modern : *this;
  }

  /// Of any tier, if `tier` is zero.
  [[nodiscard]] std::vector<ItemId> all(ItemKind kind, int tier = 0) const {
    std::vector<ItemId> found;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i].kind == kind && !items[i].is_disguise && (tier == 0 || items[i].tier == tier))
        found.push_back(static_cast<ItemId>(i));
    }
    return found;
  }
};

/// The index of the thing with that `key`, whatever its case and spaces.
template <class Id = std::size_t, class Thing>
std::optional<Id> find_key(const std::vector<Thing>& things, std::string_view key) {
  const auto found = std::ranges::find(things, normalize_name(key), &Thing::key);
  return found == things.end() ? std::nullopt : std::optional(static_cast<Id>(found - things.begin()));
}

using SharedContent = std::shared_ptr<const Content>;

constexpr int top_tier = 4;

}  // namespace parlor::dungeon
