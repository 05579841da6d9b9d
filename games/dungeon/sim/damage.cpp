#include "dungeon/sim/damage.hpp"

#include "dungeon/sim/elements.hpp"
#include "dungeon/sim/movement.hpp"

namespace parlor::dungeon {

namespace {

constexpr int burning_turns = 3;
constexpr int experience_per_gold = 4;

void gain_experience(World& world, Hero& hero, int earned) {
  const HeroRules& rules = world.content().hero;
  hero.experience += earned + earned * world.worn(hero, Trait::learning) / 100;
  while (hero.level <= std::ssize(rules.experience) && hero.experience >= rules.experience[hero.level - 1]) {
    hero.experience -= rules.experience[hero.level - 1];
    const int before = world.full_health(hero);
    world.tell(hero, EventKind::Levelled, -1, ++hero.level);
    if (hero.is_up()) hero.health += std::max(0, world.full_health(hero) - before);
  }
}

void drop_trinket(World& world, const Hero& hero, const Mob& mob) {
  Random random = Random::stream(world.progress.plan.seed, "trinket", mob.id);
  if (random.between(1, 100) > world.species(mob).trinket_chance) return;
  auto trinkets = world.content().all(random.below(2) == 0 ? ItemKind::spell : ItemKind::accessory);
  std::erase_if(trinkets, [&](ItemId item) { return std::ranges::count(hero.slots, item, &Stack::id) > 0; });
  if (trinkets.empty()) return;
  const bool on_the_floor =
      world.clear.has(mob.cell) && !world.is_blocked(mob.cell) && world.terrain[mob.cell] != Ground::chasm;
  world.add_prop(
      {PropKind::item, on_the_floor ? mob.cell : hero.cell, trinkets[random.below(trinkets.size())]});
}

/// The whole party shares the experience.
void count_kill(World& world, Hero& hero, const Mob& mob) {
  const int experience = mob.conjured ? 0 : world.species(mob).experience;
  ++world.progress.kills;
  ++hero.kills;
  world.progress.points += experience;
  world.events.push_back({EventKind::Killed, mob.cell, mob.cell, experience, std::to_underlying(mob.species),
                          world.number_of(hero)});
  for (Hero& one : world.heroes) gain_experience(world, one, experience);
  if (mob.conjured) return;
  heal_hero(world, hero, world.worn(hero, Trait::feast));
  if (!world.content().is_modern()) return;
  hero.mana = std::min(world.content().hero.full_mana, hero.mana + world.worn(hero, Trait::harvest));
  world.progress.gold +=
      mob.loot + experience / experience_per_gold * (100 + world.worn(hero, Trait::greed)) / 100;
}

void leave_remains(World& world, const Mob& mob) {
  const Species& species = world.species(mob);
  if (species.bursts != ItemId::none) world.hazards.push_back({species.bursts, mob.cell, mob.facing});
  for (int count = 0; count < 2 && species.leaves != SpeciesId::none && mob.brood > 0; ++count) {
    const auto cell = free_cell_beside(world, mob.cell);
    if (!cell) return;
    Mob child = world.make_mob({species.leaves, *cell});
    child.brood = mob.brood - 1;
    child.health = child.full_health = std::max(1, mob.full_health / 2);
    child.mood = Mood::chasing;
    if (world.add_mob(child) != nullptr)
      world.events.push_back({EventKind::Split, mob.cell, *cell, 0, std::to_underlying(mob.species)});
  }
}

void kill(World& world, Hero& hero, const Mob& mob) {
  count_kill(world, hero, mob);
  drop_trinket(world, hero, mob);
  leave_remains(world, mob);
  const int burst = world.worn(hero, Trait::burst);
  if (burst == 0) return;
  for (const TilePos cell : around(mob.cell, 1)) {
    if (Mob* near = world.mob_at(cell); near != nullptr && near->hostile)
      hurt_mob(world, *near, burst, &hero);
  }
}

/// The two share what health is left, so splitting comes to an end.
void split(World& world, Mob& mob) {
  const auto cell = free_cell_beside(world, mob.cell);
  if (mob.health < 2 || !cell) return;
  Mob copy = mob;
  copy.id = copy.loot = copy.twin = 0;
  copy.cell = *cell;
  copy.health = mob.health / 2;
  copy.mood = Mood::chasing;
  if (world.add_mob(copy) == nullptr) return;
  mob.health -= copy.health;
  world.events.push_back({EventKind::Split, mob.cell, *cell, 0, std::to_underlying(mob.species)});
}

void fall_down(World& world, Hero& hero, const Cause& cause, int damage) {
  for (std::size_t place = slot::weapon; place < slot::spells; ++place) {
    Stack& stack = hero.slots[place];
    const int percent = stack.is_empty() ? 0 : world.content()[stack.id].traits[Trait::second_life];
    if (percent == 0) continue;
    world.tell(hero, EventKind::Survived, std::to_underlying(std::exchange(stack, {}).id));
    hero.health = std::max(1, world.full_health(hero) * std::min(percent, 100) / 100);
    return;
  }
  hero.statuses = {};
  if (std::ranges::any_of(world.heroes, &Hero::is_up)) return world.tell(hero, EventKind::Downed);
  Progress& run = world.progress;
  run.fate = Fate::dead;
  run.killer = cause.mob != nullptr ? cause.mob->species : SpeciesId::none;
  run.deadly_hazard = cause.hazard;
  run.last_blow = damage;
}

}  // namespace

void land_blows(World& world, Hero& hero, const std::vector<Blow>& blows, const Traits& traits, Means means) {
  // The victims are chosen first, so that one who is pushed or split off is not hit twice.
  std::vector<std::pair<Mob*, int>> victims;
  const Traits own = worn(world.content(), hero);
  for (const auto& [cell, damage] : blows) {
    if (Mob* mob = world.mob_at(cell)) {
      const bool is_harmless = is_proof(world.species(*mob).traits, traits) && means == Means::magic;
      victims.emplace_back(mob, is_harmless ? 0 : damage_to_mob(world, hero, own, *mob, damage, means));
      if (victims.back().second * 2 < damage) world.tell(*mob, EventKind::Resisted);
    }
    break_decoration(world, cell);
    spill(world, cell, traits);
  }
  int dealt = 0;
  for (const auto& [mob, damage] : victims) {
    if (mob->health <= 0) continue;
    dealt += std::min(damage, mob->health);
    hurt_mob(world, *mob, damage, &hero);
    if (mob->health <= 0) continue;
    afflict(world, *mob, traits, hero.cell);
    if (mob->health <= 0) continue;
    if (traits.has(Trait::swap)) change_places(world, hero, *mob);
    if (world.species(*mob).splits && mob->burning == 0) split(world, *mob);
    if (world.species(*mob)[Habit::blinks] > 0) blink_away(world, *mob);
  }
  heal_hero(world, hero, static_cast<int>((std::int64_t{dealt} * traits[Trait::leech] + 99) / 100));
}

void afflict(World& world, Mob& mob, const Traits& traits, TilePos from) {
  const Species& species = world.species(mob);
  // Modern has too many ways to hold a mob for a boss to be held for long.
  const bool shrugs = species.rank == Rank::boss && world.content().is_modern();
  const auto extend = [&](int& turns, Trait trait) {
    turns = std::max(turns, shrugs ? traits[trait] / 2 : traits[trait]);
  };
  if (!species.traits.has(Trait::gasproof)) mob.poisoned = std::max(mob.poisoned, traits[Trait::poison]);
  extend(mob.frozen, Trait::freeze);
  extend(mob.rooted, Trait::root);
  extend(mob.afraid, Trait::fear);
  if (traits.has(Trait::ignite) && !species.traits.has(Trait::fireproof) &&
      world.terrain[mob.cell] != Ground::water)
    mob.burning = burning_turns;
  if (traits.has(Trait::freeze) || traits.lays == Ground::water) mob.burning = 0;
  if ((mob.frozen > 0 || mob.afraid > 0) && mob.mood == Mood::attacking) mob.mood = Mood::chasing;
  if (traits.has(Trait::drop) && can_fall(species)) return lose_to_chasm(world, mob);
  const Facing away = facing_toward(from, mob.cell);
  if (traits.has(Trait::push)) shove(world, mob, away, traits[Trait::push], Shove::push);
  if (traits.has(Trait::pull) && mob.health > 0)
    shove(world, mob, opposite(away), traits[Trait::pull], Shove::pull);
}

void hurt_mob(World& world, Mob& mob, int damage, Hero* by) {
  if (damage <= 0 || mob.health <= 0) return;
  const Species& species = world.species(mob);
  const int phase = phase_of(species, mob);
  mob.health -= damage;
  world.events.push_back({EventKind::Dealt, by != nullptr ? by->cell : mob.cell, mob.cell, damage,
                          std::to_underlying(mob.species), by != nullptr ? world.number_of(*by) : -1});
  if (mob.health <= 0) return kill(world, by != nullptr ? *by : world.nearest_hero(mob.cell), mob);
  if (phase_of(species, mob) > phase) world.tell(mob, EventKind::Enraged, phase_of(species, mob));
  if (by == nullptr) return;
  mob.hostile =
      mob.hostile || std::int64_t{mob.health} * 100 < std::int64_t{mob.full_health} * species.hostile_below;
  if (mob.hostile && mob.mood == Mood::wandering) {
    mob.mood = Mood::chasing;
    mob.mark = by->cell;
  }
}

void lose_to_chasm(World& world, Mob& mob) {
  mob.health = 0;
  world.tell(mob, EventKind::Plunged);
  count_kill(world, world.nearest_hero(mob.cell), mob);
}

void hurt_hero(World& world, Hero& hero, const Cause& cause, int damage) {
  if (damage <= 0 || !hero.is_up()) return;
  const int absorbed = std::min(damage, hero[Status::shield]);
  hero[Status::shield] -= absorbed;
  hero.health = std::max(0, hero.health - (damage - absorbed));
  const bool by_mob = cause.mob != nullptr;
  world.events.push_back({by_mob ? EventKind::Hurt : EventKind::Suffered,
                          by_mob ? cause.mob->cell : hero.cell, hero.cell, damage - absorbed,
                          by_mob ? std::to_underlying(cause.mob->species) : std::to_underlying(cause.hazard),
                          world.number_of(hero)});
  if (!hero.is_up()) return fall_down(world, hero, cause, damage);
  if (by_mob && within(cause.mob->cell, hero.cell, 1))
    hurt_mob(world, *cause.mob, world.worn(hero, Trait::thorns), &hero);
}

void afflict(World& world, Hero& hero, const Traits& traits, const Cause& cause) {
  if (!hero.is_up()) return;
  if (world.worn(hero, Trait::gasproof) == 0)
    hero[Status::poison] = std::max(hero[Status::poison], traits[Trait::poison]);
  // The turn's end takes one off.
  if (const int held = std::max(traits[Trait::root], traits[Trait::freeze]);
      held > 0 && hero[Status::root] == 0 && world.worn(hero, Trait::grip) == 0)
    hero[Status::root] = held + 1;
  hero.mana = std::max(0, hero.mana - traits[Trait::drain]);
  const int stolen = std::min(world.progress.gold, traits[Trait::steal]);
  if (stolen == 0 || cause.mob == nullptr || cause.mob->health <= 0) return;
  world.progress.gold -= stolen;
  cause.mob->loot += stolen;
  world.tell(hero, EventKind::Robbed, std::to_underlying(cause.mob->species), stolen);
}

void heal_hero(World& world, Hero& hero, int amount) {
  const int healed = std::min(amount, world.full_health(hero) - hero.health);
  if (healed <= 0 || !hero.is_up()) return;
  hero.health += healed;
  world.tell(hero, EventKind::Healed, -1, healed);
}

void gain_gold(World& world, const Hero& hero, int amount) {
  const int gained = amount * (100 + world.worn(hero, Trait::greed)) / 100;
  if (gained == 0) return;
  world.progress.gold += gained;
  world.tell(hero, EventKind::Gold, -1, gained);
}

std::optional<TilePos> free_cell_beside(const World& world, TilePos cell) {
  for (const TilePos next : beside(cell)) {
    if (world.is_safe_and_free(next)) return next;
  }
  return std::nullopt;
}

int phase_of(const Species& species, const Mob& mob) {
  const auto has_begun = [&](int percent) {
    return std::int64_t{mob.health} * 100 < std::int64_t{mob.full_health} * percent;
  };
  return 1 + static_cast<int>(std::ranges::count_if(species.phases, has_begun));
}

}  // namespace parlor::dungeon
