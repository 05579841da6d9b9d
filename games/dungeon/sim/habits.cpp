#include "dungeon/sim/habits.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/elements.hpp"

namespace parlor::dungeon {

namespace {

constexpr int burning_damage = 2;
constexpr int most_growth = 4;
constexpr int mending_range = 3;

void burn(World& world, Mob& mob) {
  if (world.terrain[mob.cell] == Ground::water) {
    mob.burning = 0;
    return;
  }
  --mob.burning;
  Traits spark;
  spark[Trait::ignite] = 1;
  spill(world, mob.cell, spark);
  hurt_mob(world, mob, burning_damage, nullptr);
}

void grow(World& world, Mob& mob, int period) {
  if (mob.growth == most_growth || ++mob.timer < period) return;
  mob.timer = 0;
  ++mob.growth;
  const int gained = std::max(1, world.make_mob({mob.species}).full_health / 4);
  mob.health += gained;
  mob.full_health += gained;
  world.tell(mob, EventKind::Grew, mob.growth);
}

void restore_twin(World& world, Mob& mob, int delay) {
  const auto is_twin = [&](const Mob& other) { return other.id == mob.twin && other.health > 0; };
  if (std::ranges::any_of(world.mobs, is_twin) || ++mob.timer <= delay) return;
  const auto cell = free_cell_beside(world, mob.cell);
  Mob* other = cell ? world.add_mob(world.make_mob({mob.species, *cell, mob.picture})) : nullptr;
  if (other == nullptr) return;
  other->conjured = true;
  other->health = mob.health;
  other->twin = mob.id;
  mob.twin = other->id;
  mob.timer = 0;
  world.tell(*other, EventKind::Restored);
}

void heal(Mob& mob, int amount) { mob.health = std::min(mob.full_health, mob.health + amount); }

void mend_others(World& world, const Mob& mob, int amount) {
  for (const TilePos cell : around(mob.cell, mending_range)) {
    Mob* other = world.mob_at(cell);
    if (other == nullptr || other->species == mob.species || other->health == other->full_health) continue;
    heal(*other, amount);
    world.events.push_back({EventKind::Healed, mob.cell, cell, amount});
  }
}

void follow_own_habits(World& world, Mob& mob) {
  const Species& species = world.species(mob);
  if (species.traits.trail != Ground::plain && world.terrain[mob.cell] == Ground::plain &&
      world.open.has(mob.cell) && world.terrain.fire[mob.cell] == 0)
    world.set_ground(mob.cell, species.traits.trail);
  if (mob.burning == 0 && mob.poisoned == 0) heal(mob, species[Habit::regenerates]);
  if (mob.frozen > 0) return;
  if (species[Habit::mends] > 0) mend_others(world, mob, species[Habit::mends]);
  if (mob.twin != 0) {
    restore_twin(world, mob, species[Habit::twins]);
  } else if (species[Habit::grows] > 0) {
    grow(world, mob, species[Habit::grows]);
  }
}

}  // namespace

void follow_habits(World& world) {
  for (std::size_t place = 0, count = world.mobs.size(); place < count; ++place) {
    Mob& mob = world.mobs[place];
    if (mob.health > 0 && mob.burning > 0) burn(world, mob);
    if (mob.health > 0 && mob.mood != Mood::wandering) follow_own_habits(world, mob);
  }
}

void raise_alarm(World& world, TilePos cell, int range) {
  for (Mob& mob : world.mobs) {
    const bool stays = world.species(mob).rank == Rank::boss || world.is_lurking(mob);
    if (!mob.hostile || stays || mob.mood != Mood::wandering || !within(mob.cell, cell, range)) continue;
    mob.mood = Mood::chasing;
    mob.mark = cell;
  }
}

}  // namespace parlor::dungeon
