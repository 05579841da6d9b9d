#include "dungeon/sim/movement.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/elements.hpp"

namespace parlor::dungeon {

namespace {

constexpr int turns_in_web = 2;

bool slips(const World& world, const Hero& hero) {
  return !floats(world.content(), hero) && world.worn(hero, Trait::grip) == 0;
}

bool slips(const Species& species) {
  return !species.traits.has(Trait::floats) && !species.traits.has(Trait::grip);
}

TilePos end_of_slide(const World& world, TilePos cell, Facing facing) {
  while (world.terrain[cell] == Ground::ice && world.is_safe_and_free(cell + ahead(facing)))
    cell = cell + ahead(facing);
  return cell;
}

void lose_aim(Mob& mob) {
  if (mob.mood == Mood::attacking) mob.mood = Mood::chasing;
}

void pick_up_coins(World& world, const Hero& hero) {
  while (const Prop* gold = world.prop_at(hero.cell, PropKind::gold)) {
    gain_gold(world, hero, gold->amount);
    world.remove_prop(*gold);
  }
  while (const Prop* key = world.prop_at(hero.cell, PropKind::key)) {
    world.tell(hero, EventKind::Key, -1, ++world.progress.keys);
    world.remove_prop(*key);
  }
}

/// A mob that sets off a trap is startled, so it is still there when the trap goes off.
void land(World& world, Mob& mob) {
  const Species& species = world.species(mob);
  if (species.traits.has(Trait::floats)) return;
  const Ground ground = world.terrain[mob.cell];
  if (ground == Ground::chasm) return lose_to_chasm(world, mob);
  if (ground == Ground::water) mob.burning = 0;
  if (ground == Ground::web && !species.traits.has(Trait::grip)) {
    mob.rooted = turns_in_web;
    world.set_ground(mob.cell, Ground::plain);
  }
  if (mob.mood != Mood::wandering && spring_trap(world, mob.cell, mob.facing))
    mob.resting = std::max(mob.resting, 1);
}

}  // namespace

TilePos end_of_step(const World& world, const Hero& hero, Facing facing) {
  const TilePos next = hero.cell + ahead(facing);
  return world.terrain[next] == Ground::ice && !hero.braced && slips(world, hero)
             ? end_of_slide(world, next, facing)
             : next;
}

void move_hero(World& world, Hero& hero, TilePos to) {
  hero.previous = std::exchange(hero.cell, to);
  if (!world.content().is_modern()) return;
  if (const Ground trail = worn(world.content(), hero).trail;
      trail != Ground::plain && world.terrain[hero.previous] == Ground::plain)
    world.set_ground(hero.previous, trail);
  pick_up_coins(world, hero);
  if (floats(world.content(), hero)) return;
  if (world.terrain[to] == Ground::web && world.worn(hero, Trait::grip) == 0) {
    hero[Status::root] = turns_in_web;
    world.set_ground(to, Ground::plain);
    world.tell(hero, EventKind::Rooted);
  }
  spring_trap(world, to, hero.facing);
}

void shove(World& world, Hero& hero, Facing facing, int cells) {
  if (!hero.is_up() || world.worn(hero, Trait::grip) > 0) return;
  const bool hovers = floats(world.content(), hero);
  TilePos cell = hero.cell;
  for (; cells > 0 && world.is_free(cell + ahead(facing)); --cells) {
    cell = cell + ahead(facing);
    if (world.terrain[cell] == Ground::chasm && !hovers) break;
  }
  if (cell == hero.cell) return;
  move_hero(world, hero, hovers ? cell : end_of_slide(world, cell, facing));
}

void fall(World& world, Hero& hero, bool jumped) {
  const ItemId hazard = world.content().extras.fall;
  const auto is_friend_up = [&](const Hero& other) { return &other != &hero && other.is_up(); };
  const bool goes_down = world.progress.floor < world.progress.plan.floors &&
                         (jumped || std::ranges::none_of(world.heroes, is_friend_up));
  world.tell(hero, EventKind::Fell, -1, goes_down ? 1 : 0);
  // No number warns of it, so it never kills.
  hurt_hero(world, hero, {.hazard = hazard}, std::min(terrain_damage(world, hazard), hero.health - 1));
  if (goes_down) {
    world.falling = true;
  } else if (const auto edge = world.free_cell_near(
                 world.terrain[hero.previous] == Ground::chasm ? hero.cell : hero.previous)) {
    hero.cell = *edge;
  }
}

bool can_fall(const Species& species) {
  return species.rank != Rank::boss && !species.traits.has(Trait::floats);
}

void step_mob(World& world, Mob& mob, Facing facing) {
  const TilePos next = mob.cell + ahead(facing);
  mob.facing = facing;
  if (!world.content().is_modern()) return world.move_mob(mob, next);
  world.move_mob(mob, slips(world.species(mob)) ? end_of_slide(world, next, facing) : next);
  land(world, mob);
}

void shove(World& world, Mob& mob, Facing facing, int cells, Shove kind) {
  const Species& species = world.species(mob);
  if (species[Habit::immobile] > 0) return;
  const auto is_open = [&](TilePos cell) {
    return species.rank == Rank::boss ? world.is_safe_and_free(cell) : world.is_free(cell);
  };
  const auto is_falling = [&] { return world.terrain[mob.cell] == Ground::chasm && can_fall(species); };
  const auto is_sliding = [&] { return world.terrain[mob.cell] == Ground::ice && slips(species); };
  const TilePos start = mob.cell;
  for (; (cells > 0 || is_sliding()) && !is_falling() && is_open(mob.cell + ahead(facing)); --cells)
    world.move_mob(mob, mob.cell + ahead(facing));
  if (mob.cell != start) lose_aim(mob);
  if (!world.content().is_modern()) return;
  if (kind == Shove::push && (cells > 0 || is_sliding()) && !is_falling()) {
    Hero& hero = world.nearest_hero(mob.cell);
    const int damage = world.content().extras.slam + world.worn(hero, Trait::slam);
    world.tell(mob, EventKind::Slammed);
    if (Mob* other = world.mob_at(mob.cell + ahead(facing))) hurt_mob(world, *other, damage, &hero);
    break_decoration(world, mob.cell + ahead(facing));
    hurt_mob(world, mob, damage, &hero);
  }
  if (mob.health > 0 && mob.cell != start) land(world, mob);
}

void change_places(World& world, Hero& hero, Mob& mob) {
  const TilePos there = mob.cell;
  const auto is_floor = [&](TilePos cell) {
    return world.clear.has(cell) && world.terrain[cell] != Ground::chasm;
  };
  if (!is_floor(there) || !is_floor(hero.cell) || world.species(mob)[Habit::immobile] > 0) return;
  world.move_mob(mob, hero.cell);
  lose_aim(mob);
  move_hero(world, hero, there);
}

void blink_away(World& world, Mob& mob) {
  if (mob.frozen > 0 || mob.rooted > 0) return;
  std::vector<TilePos> cells;
  for (const TilePos cell : around(mob.cell, world.species(mob)[Habit::blinks])) {
    if (steps_between(cell, mob.cell) > 1 && world.is_safe_and_free(cell) &&
        clear_line(world.clear, mob.cell, cell))
      cells.push_back(cell);
  }
  if (cells.empty()) return;
  const TilePos to = cells[world.roll().below(cells.size())];
  world.events.push_back({EventKind::Blinked, mob.cell, to, 0, std::to_underlying(mob.species)});
  world.move_mob(mob, to);
  lose_aim(mob);
}

}  // namespace parlor::dungeon
