// The state of a run.

#pragma once

#include <array>
#include <optional>

#include "core/path_finder.hpp"
#include "core/random.hpp"
#include "dungeon/sim/generator.hpp"
#include "dungeon_generated.h"

namespace parlor::dungeon {

/// The hero's slots are numbered in one row: the pack, the weapon, the accessories, the spells.
namespace slot {
constexpr std::size_t weapon = 12;
constexpr std::size_t accessories = 13;
constexpr std::size_t spells = 16;
constexpr std::size_t count = 20;

constexpr bool in_pack(std::size_t place) { return place < weapon; }
constexpr ItemKind kind(std::size_t place) {
  if (place <= weapon) return in_pack(place) ? ItemKind::consumable : ItemKind::weapon;
  return place < spells ? ItemKind::accessory : ItemKind::spell;
}
}  // namespace slot

struct Hero {
  TilePos cell;
  Facing facing = Facing::down;
  int health = 0;
  int mana = 0;
  int level = 1;
  int experience = 0;
  std::array<ItemId, slot::count> slots{};
};

enum class Mood : std::uint8_t { wandering, chasing, attacking, fleeing };

struct Mob {
  int id = 0;
  SpeciesId species{};
  PictureId picture = PictureId::none;
  TilePos cell;
  Facing facing = Facing::down;
  int health = 0;
  int full_health = 0;
  bool hostile = true;
  Mood mood = Mood::wandering;
  /// Where it last saw the hero. While it attacks, this is where it aims.
  TilePos mark;
  std::size_t attack = 0;  ///< The one that it is making, or will try first.
  int brood = 0;  ///< How many more it can summon.
  int resting = 0;  ///< Turns left, as are the next two.
  int frozen = 0;
  int poisoned = 0;
};

using EventKind = fb::EventKind;

struct Event {
  EventKind kind{};
  TilePos from;
  TilePos at;
  int amount = 0;
  int subject = -1;
};

enum class Fate : std::uint8_t { playing, won, dead };

/// What the hero takes from floor to floor.
struct Progress {
  Plan plan;
  std::uint64_t map = 0;  ///< A fingerprint of the map that is played, or zero in a generated dungeon.
  int floor = 1;
  int turn = 0;
  int kills = 0;
  int chests = 0;
  int points = 0;
  int next_mob = 1;
  Fate fate = Fate::playing;
  SpeciesId killer = SpeciesId::none;
};

class World {
 public:
  /// A new hero on the first floor.
  World(SharedContent rules, Progress start, const Level& first);
  /// A generated dungeon.
  World(const SharedContent& rules, const Plan& plan);

  [[nodiscard]] const Content& content() const { return *content_; }
  [[nodiscard]] const Species& species(const Mob& mob) const { return content()[mob.species]; }

  void enter(const Level& level);
  /// Brings `visible` and `seen` up to date.
  void look();
  void tell(EventKind kind, int subject = -1, int amount = 0) {
    events.push_back({kind, hero.cell, hero.cell, amount, subject});
  }

  /// Pointers and references to mobs last until `clear_dead`.
  [[nodiscard]] const Mob* mob_at(TilePos cell) const;
  Mob* mob_at(TilePos cell) { return const_cast<Mob*>(std::as_const(*this).mob_at(cell)); }
  [[nodiscard]] Mob make_mob(const MobPlacement& placement) const;
  /// Gives it an id, if it has none. Nothing if its cell is taken, or the floor is full.
  Mob* add_mob(Mob mob);
  /// Whoever is there already takes the mob's place.
  void move_mob(Mob& mob, TilePos to);
  void clear_dead();

  [[nodiscard]] const Prop* prop_at(TilePos cell, PropKind kind) const;
  void add_prop(const Prop& prop);
  void remove_prop(const Prop& prop);
  [[nodiscard]] bool is_blocked(TilePos cell) const { return blocked_.has(cell); }
  /// Whether somebody could step there.
  [[nodiscard]] bool is_free(TilePos cell) const {
    return open.has(cell) && !blocked_.has(cell) && occupants_[cell] == 0 && cell != hero.cell;
  }
  [[nodiscard]] bool is_visible(TilePos cell) const { return lit_.has(cell); }

  /// The sum of what the hero wears.
  [[nodiscard]] Traits worn() const;
  [[nodiscard]] int full_health() const {
    return content().hero.health[hero.level - 1] + worn()[Trait::health];
  }
  [[nodiscard]] int sight() const { return content().hero.sight + worn()[Trait::sight]; }
  /// How many mobs stand between the hero and the stairs, or victory.
  [[nodiscard]] int foes_left() const;
  /// What a mob's blow does on this floor, before the hero's armour.
  [[nodiscard]] int scaled_damage(int damage) const;
  [[nodiscard]] int score() const;

  Progress progress;
  Hero hero;
  CellSet open;
  CellSet seen;
  std::size_t theme = 0;
  bool has_bosses = false;
  std::vector<Mob> mobs;
  std::vector<Prop> props;

  // The rest is not saved.

  std::shared_ptr<const Scenery> scenery;
  std::vector<TilePos> visible;
  std::vector<TilePos> discovered;  ///< `seen`, in the order in which it grew.
  std::vector<Event> events;  ///< Of the last order.
  PathFinder paths{0, 0};

 private:
  SharedContent content_;
  Grid<std::uint32_t> occupants_;  ///< One more than an index into `mobs`.
  CellSet blocked_;
  CellSet lit_;
};

}  // namespace parlor::dungeon
