// The state of a run.

#pragma once

#include <optional>

#include "core/path_finder.hpp"
#include "core/random.hpp"
#include "dungeon/sim/generator.hpp"
#include "dungeon/sim/hero.hpp"
#include "dungeon_generated.h"

namespace parlor::dungeon {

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
  /// Where it last saw a hero. While it attacks, this is where it aims.
  TilePos mark;
  std::size_t attack = 0;  ///< The one that it is making, or will try first.
  int brood = 0;  ///< How many more it can summon.
  int resting = 0;  ///< Turns left, as are the next five.
  int frozen = 0;
  int poisoned = 0;
  int burning = 0;
  int rooted = 0;
  int afraid = 0;
  int timer = 0;  ///< The turns since it last grew, or lost its twin.
  int growth = 0;  ///< Damage that it has gained.
  int twin = 0;  ///< The id of the other of its pair.
  int loot = 0;  ///< Gold that it has stolen.
  bool conjured = false;  ///< It came back from the dead, so it is worth no experience.
};

/// A trap, a bomb or a barrel that has been set off.
struct Hazard {
  ItemId item = ItemId::none;
  TilePos cell;
  Facing facing = Facing::down;
  bool ready = false;  ///< It has been shown, and lands in the next turn.
};

using EventKind = fb::EventKind;

struct Event {
  EventKind kind{};
  TilePos from;
  TilePos at;
  int amount = 0;
  int subject = -1;
  int hero = -1;
};

enum class Fate : std::uint8_t { playing, won, dead };

/// What the party takes from floor to floor.
struct Progress {
  Plan plan;
  std::uint64_t map = 0;  ///< A fingerprint of the map that is played, or zero in a generated dungeon.
  int floor = 1;
  int turn = 0;
  int kills = 0;
  int chests = 0;
  int points = 0;
  int next_mob = 1;
  int gold = 0;
  int keys = 0;
  int rolls = 0;  ///< How often `World::roll` has been called.
  std::vector<SpeciesId> met_species;
  std::vector<ItemId> met_items;  ///< A potion or a scroll is identified once it is among them.
  Fate fate = Fate::playing;
  SpeciesId killer = SpeciesId::none;  ///< Of the last hero to fall, as are the next two.
  ItemId deadly_hazard = ItemId::none;
  int last_blow = 0;
};

class World {
 public:
  /// New heroes on the first floor, under the plan's rules.
  World(const SharedContent& rules, Progress start, const Level& first);
  /// A generated dungeon.
  World(const SharedContent& rules, const Plan& plan);

  [[nodiscard]] const Content& content() const { return *content_; }
  [[nodiscard]] const Species& species(const Mob& mob) const { return content()[mob.species]; }
  [[nodiscard]] int worn(const Hero& hero, Trait trait) const {
    return dungeon::worn(content(), hero, trait);
  }
  [[nodiscard]] int full_health(const Hero& hero) const { return dungeon::full_health(content(), hero); }
  [[nodiscard]] int number_of(const Hero& hero) const { return static_cast<int>(&hero - heroes.data()); }

  void enter(const Level& level);
  /// Brings what the party sees, remembers and has met up to date.
  void look();
  /// Puts a cell on the party's map as it is now.
  void remember(TilePos cell);
  void forget_all();
  void tell(const Hero& hero, EventKind kind, int subject = -1, int amount = 0) {
    events.push_back({kind, hero.cell, hero.cell, amount, subject, number_of(hero)});
  }
  void tell(const Mob& mob, EventKind kind, int amount = 0) {
    events.push_back({kind, mob.cell, mob.cell, amount, std::to_underlying(mob.species)});
  }
  /// For what an order leaves to chance.
  Random roll() { return Random::stream(progress.plan.seed, "roll", progress.rolls++); }

  /// What the party knows an item as: itself, or its disguise.
  [[nodiscard]] ItemId shown(ItemId item) const;
  /// Notes it in the journal, which identifies it.
  void meet(ItemId item);

  /// One who is down leaves their cell free for a friend.
  [[nodiscard]] const Hero* hero_at(TilePos cell) const {
    for (const Hero& hero : heroes) {
      if (hero.cell == cell && (hero.is_up() || heroes.size() == 1)) return &hero;
    }
    return nullptr;
  }
  Hero* hero_at(TilePos cell) { return const_cast<Hero*>(std::as_const(*this).hero_at(cell)); }
  /// One who is up, if any is.
  Hero& nearest_hero(TilePos cell);

  /// Pointers and references to mobs last until `clear_dead`.
  [[nodiscard]] const Mob* mob_at(TilePos cell) const;
  Mob* mob_at(TilePos cell) { return const_cast<Mob*>(std::as_const(*this).mob_at(cell)); }
  [[nodiscard]] Mob make_mob(const MobPlacement& placement) const;
  /// Gives it an id, if it has none. Nothing if its cell is taken, or the floor is full.
  Mob* add_mob(Mob mob);
  /// Whoever is there already takes the mob's place.
  void move_mob(Mob& mob, TilePos to);
  void clear_dead();
  [[nodiscard]] bool is_lurking(const Mob& mob) const {
    return mob.mood == Mood::wandering && species(mob)[Habit::lurks] > 0;
  }

  [[nodiscard]] const Prop* prop_at(TilePos cell, PropKind kind) const;
  Prop* prop_at(TilePos cell, PropKind kind) {
    return const_cast<Prop*>(std::as_const(*this).prop_at(cell, kind));
  }
  void add_prop(const Prop& prop);
  void remove_prop(const Prop& prop);
  [[nodiscard]] bool is_blocked(TilePos cell) const { return blocked_.has(cell); }
  [[nodiscard]] bool is_trapped(TilePos cell) const { return trapped_.has(cell); }
  /// Whether somebody could step there, or fall in.
  [[nodiscard]] bool is_free(TilePos cell) const {
    return clear.has(cell) && occupants_[cell] == 0 && !blocked_.has(cell) && hero_at(cell) == nullptr;
  }
  [[nodiscard]] bool is_safe_and_free(TilePos cell) const {
    return is_free(cell) && terrain[cell] != Ground::chasm;
  }
  /// The nearest such cell that can be walked to from there, if there is one close by.
  [[nodiscard]] std::optional<TilePos> free_cell_near(TilePos cell) const;
  [[nodiscard]] bool is_visible(TilePos cell) const { return lit_.has(cell); }
  void set_ground(TilePos cell, Ground ground);
  /// The way that gas drifts on this floor.
  [[nodiscard]] Facing draught() const {
    return facings[(progress.plan.seed + progress.floor) % facings.size()];
  }

  /// How many mobs stand between the party and the stairs, or victory.
  [[nodiscard]] int foes_left() const;
  /// What a mob's blow or a hazard does on this floor, before armour.
  [[nodiscard]] int scaled_damage(int damage) const;
  [[nodiscard]] int score() const;
  /// Of the mob or the hazard that ended the run.
  [[nodiscard]] std::optional<std::string> killer_name() const;

  Progress progress;
  std::vector<Hero> heroes;
  CellSet open;
  CellSet seen;
  Terrain terrain;
  Grid<Ground> remembered;  ///< The ground of each cell, as it was last seen.
  std::size_t theme = 0;
  bool has_bosses = false;
  std::vector<Mob> mobs;
  std::vector<Prop> props;
  std::vector<Hazard> hazards;

  // The rest is not saved.

  CellSet clear;  ///< The open cells that no door shuts.
  std::shared_ptr<const Scenery> scenery;
  std::vector<TilePos> visible;
  std::vector<TilePos> discovered;  ///< `seen`, in the order in which it grew. A cell may come again.
  std::vector<Event> events;  ///< Of the last step.
  bool falling = false;  ///< The party goes down a floor once this order is done.
  PathFinder paths{0, 0};

 private:
  /// The percentage of the mobs' health or damage here. Classic adds a `step` for each floor, and Modern has
  /// a list.
  [[nodiscard]] int strength(int difficulty, int step, const std::vector<int>& by_floor) const;
  void pair_twins();
  void note_encounters();

  SharedContent content_;
  std::vector<ItemId> disguises_;  ///< By item.
  Grid<std::uint32_t> occupants_;  ///< One more than an index into `mobs`.
  CellSet blocked_;
  CellSet trapped_;
  CellSet lit_;
};

}  // namespace parlor::dungeon
