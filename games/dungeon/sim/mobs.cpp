// A mob takes aim at the end of one turn and strikes on the next, at the cells that it aimed at. So the
// player is shown every blow before it falls.

#include "dungeon/sim/mobs.hpp"

#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

/// Enough to get round a pillar or a friend. In a crowd, most searches fail, and use it all.
constexpr int cells_searched = 20;
constexpr int poison_damage = 1;

bool sees_hero(const World& world, const Mob& mob) {
  return within(mob.cell, world.hero.cell, world.species(mob).sight) &&
         clear_line(world.open, mob.cell, world.hero.cell);
}

bool can_enter(const World& world, const Mob& mob, TilePos cell) {
  if (world.is_free(cell)) return true;
  return world.species(mob).crosses_walls && world.open.bounds().contains(cell) && !world.open.has(cell) &&
         world.mob_at(cell) == nullptr;
}

bool try_step(World& world, Mob& mob, Facing facing) {
  if (!can_enter(world, mob, mob.cell + ahead(facing))) return false;
  mob.facing = facing;
  world.move_mob(mob, mob.cell + ahead(facing));
  return true;
}

/// It enters no wall unless it is in one, so none is ever lost in the rock.
void wander(World& world, Mob& mob, Random& random) {
  const std::size_t choice = random.below(2 * facings.size());
  if (choice < facings.size() && world.is_free(mob.cell + ahead(facings[choice])))
    try_step(world, mob, facings[choice]);
}

bool approach_mark(World& world, Mob& mob) {
  const auto is_open = [&](TilePos cell) { return cell == mob.mark || can_enter(world, mob, cell); };
  const auto path = world.paths.find(mob.cell, mob.mark, is_open, cells_searched);
  if (path.empty()) return false;
  // The path cuts no corner, so either half of a diagonal is open. Closing the smaller gap lines up an
  // attack.
  TilePos step = path.front() - mob.cell;
  const TilePos gap = mob.mark - mob.cell;
  if (step.x != 0 && step.y != 0) (std::abs(gap.x) < std::abs(gap.y) ? step.y : step.x) = 0;
  return try_step(world, mob, facing_toward({}, step));
}

/// False if it is cornered.
bool flee(World& world, Mob& mob) {
  const Facing away = facing_toward(world.hero.cell, mob.cell);
  for (const std::size_t turns : {0, 1, 3}) {
    const Facing facing = facings[(index(away) + turns) % facings.size()];
    const TilePos next = mob.cell + ahead(facing);
    if (world.is_free(next) &&
        steps_between(next, world.hero.cell) > steps_between(mob.cell, world.hero.cell))
      return try_step(world, mob, facing);
  }
  return false;
}

/// Its attacks take turns, but one that cannot reach gives way to the next.
bool take_aim(const World& world, Mob& mob) {
  const auto& attacks = world.species(mob).attacks;
  const TilePos target = world.hero.cell;
  for (std::size_t tried = 0; tried < attacks.size(); ++tried) {
    const std::size_t choice = (mob.attack + tried) % attacks.size();
    const Attack& attack = attacks[choice];
    if (attack.range > 0 && !within(mob.cell, target, attack.range)) continue;
    for (std::size_t turns = 0; turns < facings.size(); ++turns) {
      const Facing facing = facings[(index(facing_toward(mob.cell, target)) + turns) % facings.size()];
      const TilePos origin = attack.range > 0 ? target : mob.cell;
      const auto lands = [&](const Blow& blow) { return origin + turned(blow.cell, facing) == target; };
      if (std::ranges::none_of(attack.pattern, lands)) continue;
      mob.mood = Mood::attacking;
      mob.facing = facing;
      mob.attack = choice;
      return true;
    }
  }
  return false;
}

void summon(World& world, Mob& mob, SpeciesId kind) {
  const auto cell = free_cell_beside(world, mob.cell);
  if (mob.brood == 0 || !cell) return;
  Mob servant = world.make_mob({kind, *cell});
  servant.brood = 0;
  if (world.add_mob(servant) == nullptr) return;
  --mob.brood;
  world.events.push_back({EventKind::Summoned, mob.cell, *cell, 0, std::to_underlying(kind)});
}

void strike(World& world, Mob& mob) {
  const auto& attacks = world.species(mob).attacks;
  const Attack& attack = attacks[mob.attack];
  world.events.push_back({EventKind::Attacked, mob.cell, mob.mark, 0, std::to_underlying(mob.species)});
  for (const auto& [cell, damage] : attack_reach(world, mob, attack, mob.facing)) {
    world.events.push_back({EventKind::Struck, cell, cell});
    if (cell == world.hero.cell) hurt_hero(world, mob, damage);
  }
  if (attack.summons != SpeciesId::none) summon(world, mob, attack.summons);
  mob.attack = (mob.attack + 1) % attacks.size();
  mob.resting = attack.rest;
  mob.mood = Mood::chasing;
}

bool is_afraid(const World& world, const Mob& mob) {
  return mob.health * 100 < mob.full_health * world.species(mob).flees_below;
}

void face_hero(World& world, Mob& mob) {
  if (mob.mood == Mood::wandering)
    world.events.push_back({EventKind::Noticed, mob.cell, mob.cell, 0, std::to_underlying(mob.species)});
  mob.mark = world.hero.cell;
  mob.mood = is_afraid(world, mob) ? Mood::fleeing : Mood::chasing;
  if (mob.mood == Mood::fleeing) {
    if (!flee(world, mob)) take_aim(world, mob);
  } else if (!take_aim(world, mob) && approach_mark(world, mob) && sees_hero(world, mob)) {
    take_aim(world, mob);
  }
}

/// Counts down the mob's status effects, and says whether it can act.
bool recover(World& world, Mob& mob) {
  if (mob.poisoned > 0) {
    --mob.poisoned;
    hurt_mob(world, mob, poison_damage);
  }
  int& wait = mob.frozen > 0 ? mob.frozen : mob.resting;
  if (wait == 0) return mob.health > 0;
  --wait;
  return false;
}

void act(World& world, Mob& mob, Random& random) {
  if (mob.health <= 0 || !recover(world, mob)) return;
  if (mob.mood == Mood::attacking) {
    strike(world, mob);
    if (mob.resting > 0 || is_afraid(world, mob) || !sees_hero(world, mob)) return;
    mob.mark = world.hero.cell;
    take_aim(world, mob);
  } else if (mob.hostile && sees_hero(world, mob)) {
    face_hero(world, mob);
  } else if (mob.mood != Mood::chasing || is_afraid(world, mob) || !approach_mark(world, mob)) {
    mob.mood = Mood::wandering;
    // A boss keeps to its lair.
    if (world.species(mob).rank != Rank::boss) wander(world, mob, random);
  }
}

}  // namespace

void move_mobs(World& world) {
  Random random = Random::stream(world.progress.plan.seed, "turn", world.progress.turn);
  // Those that are summoned meanwhile wait for the next turn.
  const std::size_t count = world.mobs.size();
  for (std::size_t place = 0; place < count && world.progress.fate == Fate::playing; ++place)
    act(world, world.mobs[place], random);
}

}  // namespace parlor::dungeon
