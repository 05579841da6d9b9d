// A mob takes aim at the end of one turn and strikes on the next, at the cells that it aimed at. So the
// player is shown every blow before it falls.

#include "dungeon/sim/mobs.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/habits.hpp"
#include "dungeon/sim/movement.hpp"

namespace parlor::dungeon {

namespace {

/// Enough to get round a pillar or a friend. In a crowd, most searches fail, and use it all.
constexpr int cells_searched = 20;
/// In Modern, once a turn has had this many searches, the rest look only a few cells ahead.
constexpr int full_searches = 24;
constexpr int cells_searched_in_a_crowd = 3;
constexpr int poison_damage = 1;

/// One mob's turn.
class MobTurn {
 public:
  MobTurn(World& world, Mob& mob, Aftermath& aftermath, int& searches)
      : world_(world), mob_(mob), species_(world.species(mob)), aftermath_(aftermath), searches_(searches) {}

  void run(Random& random) {
    if (mob_.health <= 0 || !recover()) return;
    if (mob_.mood == Mood::attacking) {
      strike();
      const Hero* hero = mob_.resting > 0 || mob_.health <= 0 || is_afraid() ? nullptr : hero_in_sight();
      if (hero == nullptr) return;
      mob_.mark = hero->cell;
      take_aim(*hero);
    } else if (const Hero* hero = mob_.hostile ? hero_in_sight() : nullptr) {
      face(*hero);
    } else if (mob_.mood != Mood::chasing || is_afraid() || !approach_mark()) {
      mob_.mood = Mood::wandering;
      // A boss keeps to its lair.
      if (species_.rank != Rank::boss && species_[Habit::lurks] == 0) wander(random);
    }
  }

 private:
  [[nodiscard]] bool sees(const Hero& hero) const {
    if ((!hero.is_up() && world_.heroes.size() > 1) || hero[Status::vanish] > 0 ||
        !within(mob_.cell, hero.cell, species_.sight + longest_reach))
      return false;
    const int sight = world_.is_lurking(mob_) ? species_[Habit::lurks] : species_.sight;
    return (within(mob_.cell, hero.cell, sight) ||
            within(mob_.cell, hero.cell, sight + world_.worn(hero, Trait::noisy))) &&
           clear_line(world_.clear, mob_.cell, hero.cell);
  }

  /// The nearest.
  [[nodiscard]] const Hero* hero_in_sight() const {
    const Hero* nearest = nullptr;
    for (const Hero& hero : world_.heroes) {
      if (sees(hero) && (nearest == nullptr ||
                         steps_between(hero.cell, mob_.cell) < steps_between(nearest->cell, mob_.cell)))
        nearest = &hero;
    }
    return nearest;
  }

  [[nodiscard]] bool is_afraid() const {
    return mob_.afraid > 0 || mob_.loot > 0 ||
           std::int64_t{mob_.health} * 100 < std::int64_t{mob_.full_health} * species_.flees_below;
  }

  /// A free cell that is neither a fall nor a fire for it.
  [[nodiscard]] bool can_stand(TilePos cell) const {
    if (!world_.is_free(cell)) return false;
    if (!world_.content().is_modern()) return true;
    const Ground ground = world_.terrain.ground[cell];
    if (species_[Habit::swims] > 0 && world_.terrain[mob_.cell] == Ground::water)
      return ground == Ground::water;
    if (ground == Ground::chasm) return species_.traits.has(Trait::floats);
    return world_.terrain.fire[cell] == 0 || species_.traits.has(Trait::fireproof);
  }

  [[nodiscard]] bool can_enter(TilePos cell) const {
    if (can_stand(cell)) return true;
    return species_.crosses_walls && world_.open.bounds().contains(cell) && !world_.open.has(cell) &&
           world_.mob_at(cell) == nullptr;
  }

  bool try_step(Facing facing) {
    const TilePos next = mob_.cell + ahead(facing);
    if (is_held_ || mob_.rooted > 0 || species_[Habit::immobile] > 0) return false;
    if (can_enter(next)) {
      step_mob(world_, mob_, facing);
      return true;
    }
    if (world_.terrain[next] != Ground::door) return false;
    aftermath_.opened_doors.push_back(next);
    return true;
  }

  /// It enters no wall unless it is in one, so none is ever lost in the rock.
  void wander(Random& random) {
    const std::size_t choice = random.below(2 * facings.size());
    if (choice < facings.size() && can_stand(mob_.cell + ahead(facings[choice]))) try_step(facings[choice]);
  }

  bool approach_mark() {
    const auto is_open = [&](TilePos cell) {
      if (cell == mob_.mark) return true;
      return world_.clear.has(cell) ? can_stand(cell)
                                    : can_enter(cell) || world_.terrain[cell] == Ground::door;
    };
    const bool is_crowd = ++searches_ > full_searches && world_.content().is_modern();
    const auto path = world_.paths.find(mob_.cell, mob_.mark, is_open,
                                        is_crowd ? cells_searched_in_a_crowd : cells_searched);
    if (path.empty()) return false;
    // The path cuts no corner, so either half of a diagonal is open. Closing the smaller gap lines up an
    // attack.
    TilePos step = path.front() - mob_.cell;
    const TilePos gap = mob_.mark - mob_.cell;
    if (step.x != 0 && step.y != 0) (std::abs(gap.x) < std::abs(gap.y) ? step.y : step.x) = 0;
    return try_step(facing_toward({}, step));
  }

  /// False if it is cornered.
  bool flee(const Hero& hero) {
    const Facing away = facing_toward(hero.cell, mob_.cell);
    for (const std::size_t turns : {0, 1, 3}) {
      const Facing facing = facings[(index(away) + turns) % facings.size()];
      const TilePos next = mob_.cell + ahead(facing);
      if (can_stand(next) && steps_between(next, hero.cell) > steps_between(mob_.cell, hero.cell))
        return try_step(facing);
    }
    return false;
  }

  /// Its attacks take turns, but one that cannot reach gives way to the next.
  bool take_aim(const Hero& hero) {
    const auto& attacks = species_.attacks;
    if (mob_.health <= 0 || mob_.resting > 0) return false;
    for (std::size_t tried = 0; tried < attacks.size(); ++tried) {
      const std::size_t choice = (mob_.attack + tried) % attacks.size();
      const Attack& attack = attacks[choice];
      const auto facing = facing_for(attack, hero.cell);
      if (!facing) continue;
      mob_.mood = Mood::attacking;
      mob_.facing = *facing;
      mob_.attack = choice;
      if (attack.aim == Aim::past) mob_.mark = hero.previous;
      if (attack.aim == Aim::ahead) mob_.mark = hero.cell + ahead(hero.facing);
      return true;
    }
    return false;
  }

  [[nodiscard]] std::optional<Facing> facing_for(const Attack& attack, TilePos target) const {
    if (attack.phase != 0 && attack.phase != phase_of(species_, mob_)) return std::nullopt;
    if (attack.range > 0 && !within(mob_.cell, target, attack.range)) return std::nullopt;
    for (std::size_t turns = 0; turns < facings.size(); ++turns) {
      const Facing facing = facings[(index(facing_toward(mob_.cell, target)) + turns) % facings.size()];
      const TilePos origin = attack.range > 0 ? target : mob_.cell;
      const auto lands = [&](const Blow& blow) { return origin + turned(blow.cell, facing) == target; };
      if (std::ranges::any_of(attack.pattern, lands)) return facing;
    }
    return std::nullopt;
  }

  void summon(SpeciesId kind) {
    const auto cell = free_cell_beside(world_, mob_.cell);
    if (mob_.brood == 0 || !cell) return;
    Mob servant = world_.make_mob({kind, *cell});
    servant.brood = 0;
    if (world_.add_mob(servant) == nullptr) return;
    --mob_.brood;
    world_.events.push_back({EventKind::Summoned, mob_.cell, *cell, 0, std::to_underlying(kind)});
  }

  void strike() {
    const Attack& attack = species_.attacks[mob_.attack];
    world_.events.push_back({EventKind::Attacked, mob_.cell, mob_.mark, 0, std::to_underlying(mob_.species)});
    for (const Blow& blow : attack_reach(world_, mob_, attack, mob_.facing)) {
      world_.events.push_back({EventKind::Struck, blow.cell, blow.cell});
      land_on_heroes(world_, blow, attack.traits, {.mob = &mob_}, mob_.cell, aftermath_);
    }
    if (attack.summons != SpeciesId::none) summon(attack.summons);
    mob_.attack = (mob_.attack + 1) % species_.attacks.size();
    mob_.resting = attack.rest;
    mob_.mood = Mood::chasing;
    if (attack.traits.has(Trait::dash) && mob_.health > 0 && !is_held_)
      shove(world_, mob_, mob_.facing, attack.traits[Trait::dash], Shove::pull);
    if (attack.traits.has(Trait::fuse)) hurt_mob(world_, mob_, mob_.health, nullptr);
  }

  void face(const Hero& hero) {
    const bool notices = mob_.mood == Mood::wandering;
    if (notices) world_.tell(mob_, EventKind::Noticed);
    mob_.mark = hero.cell;
    mob_.mood = is_afraid() ? Mood::fleeing : Mood::chasing;
    if (notices && species_[Habit::shouts] > 0) {
      world_.tell(mob_, EventKind::Shouted);
      raise_alarm(world_, hero.cell, species_[Habit::shouts]);
    }
    if (mob_.mood == Mood::fleeing) {
      if (!flee(hero) && mob_.afraid == 0) take_aim(hero);
      return;
    }
    if (steps_between(mob_.cell, hero.cell) < species_[Habit::keeps_away]) flee(hero);
    for (int steps = 0; steps <= species_[Habit::fast]; ++steps) {
      if (mob_.health <= 0 || !sees(hero) || take_aim(hero) || mob_.resting > 0 || !approach_mark()) return;
    }
    if (sees(hero)) take_aim(hero);
  }

  /// Counts down the mob's status effects, and says whether it can act.
  bool recover() {
    if (mob_.poisoned > 0) {
      --mob_.poisoned;
      hurt_mob(world_, mob_, poison_damage, &world_.nearest_hero(mob_.cell));
    }
    is_held_ = mob_.rooted > 0;
    if (is_held_) --mob_.rooted;
    if (mob_.afraid > 0) --mob_.afraid;
    int& wait = mob_.frozen > 0 ? mob_.frozen : mob_.resting;
    if (wait == 0) return mob_.health > 0;
    --wait;
    return false;
  }

  World& world_;
  Mob& mob_;
  const Species& species_;
  Aftermath& aftermath_;
  int& searches_;  ///< Those of all mobs in this turn.
  bool is_held_ = false;
};

}  // namespace

void move_mobs(World& world, Aftermath& aftermath) {
  Random random = Random::stream(world.progress.plan.seed, "turn", world.progress.turn);
  // Those that are summoned meanwhile wait for the next turn.
  const std::size_t count = world.mobs.size();
  int searches = 0;
  for (std::size_t place = 0; place < count && world.progress.fate == Fate::playing; ++place)
    MobTurn(world, world.mobs[place], aftermath, searches).run(random);
}

}  // namespace parlor::dungeon
