#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

void gain_experience(World& world, int earned) {
  Hero& hero = world.hero;
  const HeroRules& rules = world.content().hero;
  world.progress.points += earned;
  hero.experience += earned + earned * world.worn()[Trait::learning] / 100;
  while (hero.level <= std::ssize(rules.experience) && hero.experience >= rules.experience[hero.level - 1]) {
    hero.experience -= rules.experience[hero.level - 1];
    const int growth = std::max(0, rules.health[hero.level] - rules.health[hero.level - 1]);
    if (hero.health > 0) hero.health += growth;
    world.tell(EventKind::Levelled, -1, ++hero.level);
  }
}

void drop_trinket(World& world, const Mob& mob) {
  Random random = Random::stream(world.progress.plan.seed, "trinket", mob.id);
  if (random.between(1, 100) > world.species(mob).trinket_chance) return;
  auto trinkets = world.content().all(random.below(2) == 0 ? ItemKind::spell : ItemKind::accessory);
  std::erase_if(trinkets, [&](ItemId item) { return std::ranges::count(world.hero.slots, item) > 0; });
  if (trinkets.empty()) return;
  const bool on_the_floor = world.open.has(mob.cell) && !world.is_blocked(mob.cell);
  world.add_prop(
      {PropKind::item, on_the_floor ? mob.cell : world.hero.cell, trinkets[random.below(trinkets.size())]});
}

void kill(World& world, const Mob& mob) {
  const int experience = world.species(mob).experience;
  ++world.progress.kills;
  world.events.push_back(
      {EventKind::Killed, mob.cell, mob.cell, experience, std::to_underlying(mob.species)});
  gain_experience(world, experience);
  heal_hero(world, world.worn()[Trait::feast]);
  drop_trinket(world, mob);
}

/// The two share what health is left, so splitting comes to an end.
void split(World& world, Mob& mob) {
  const auto cell = free_cell_beside(world, mob.cell);
  if (mob.health < 2 || !cell) return;
  Mob copy = mob;
  copy.id = 0;
  copy.cell = *cell;
  copy.health = mob.health / 2;
  copy.mood = Mood::chasing;
  if (world.add_mob(copy) == nullptr) return;
  mob.health -= copy.health;
  world.events.push_back({EventKind::Split, mob.cell, *cell, 0, std::to_underlying(mob.species)});
}

/// It loses its aim, so nothing falls where the player was not warned.
void push(World& world, Mob& mob, int cells) {
  const TilePos away = ahead(facing_toward(world.hero.cell, mob.cell));
  for (; cells > 0 && world.is_free(mob.cell + away); --cells) {
    world.move_mob(mob, mob.cell + away);
    if (mob.mood == Mood::attacking) mob.mood = Mood::chasing;
  }
}

void break_decoration(World& world, TilePos cell) {
  const Prop* found = world.is_blocked(cell) ? world.prop_at(cell, PropKind::decoration) : nullptr;
  if (found == nullptr) return;
  const ItemId loot = found->item;
  world.remove_prop(*found);
  if (loot != ItemId::none) world.add_prop({PropKind::item, cell, loot});
  world.events.push_back({EventKind::Broke, cell, cell});
}

}  // namespace

std::vector<Blow> lay_pattern(const World& world, const Pattern& pattern, TilePos origin, Facing facing,
                              Walls walls) {
  std::vector<Blow> blows;
  for (const auto& [offset, damage] : pattern) {
    const TilePos cell = origin + turned(offset, facing);
    if (!world.open.has(cell) && world.mob_at(cell) == nullptr) continue;
    if (walls == Walls::are_passed || clear_line(world.open, origin, cell)) blows.push_back({cell, damage});
  }
  return blows;
}

Pattern weapon_pattern(const World& world, ItemId weapon) {
  const Traits worn = world.worn();
  Pattern pattern = weapon == ItemId::none ? world.content().hero.unarmed : world.content()[weapon].pattern;
  for (Blow& blow : pattern) blow.damage += worn[Trait::damage];
  constexpr TilePos behind{-1, 0};
  if (worn[Trait::backstrike] > 0 && std::ranges::count(pattern, behind, &Blow::cell) == 0)
    pattern.push_back({behind, worn[Trait::backstrike]});
  return pattern;
}

std::vector<Blow> weapon_reach(const World& world, Facing facing) {
  return lay_pattern(world, weapon_pattern(world, world.hero.slots[slot::weapon]), world.hero.cell, facing);
}

std::vector<Blow> attack_reach(const World& world, const Mob& mob, const Attack& attack, Facing facing) {
  auto blows = lay_pattern(world, attack.pattern, attack.range > 0 ? mob.mark : mob.cell, facing);
  const int armour = world.worn()[Trait::armour];
  for (Blow& blow : blows) blow.damage = std::max(1, world.scaled_damage(blow.damage) - armour);
  return blows;
}

int hits_to_kill(const Pattern& pattern, int health) {
  int best = 0;
  for (const Blow& blow : pattern) best = std::max(best, blow.damage);
  return best == 0 ? 0 : (health + best - 1) / best;
}

void land_blows(World& world, const std::vector<Blow>& blows, const Traits& traits) {
  // The victims are chosen first, so that one who is pushed or split off is not hit twice.
  std::vector<std::pair<Mob*, int>> victims;
  for (const auto& [cell, damage] : blows) {
    if (Mob* mob = world.mob_at(cell)) victims.emplace_back(mob, damage);
    break_decoration(world, cell);
  }
  int dealt = 0;
  for (const auto& [mob, damage] : victims) {
    dealt += std::min(damage, mob->health);
    hurt_mob(world, *mob, damage);
    if (mob->health <= 0) continue;
    mob->poisoned = std::max(mob->poisoned, traits[Trait::poison]);
    mob->frozen = std::max(mob->frozen, traits[Trait::freeze]);
    if (mob->frozen > 0 && mob->mood == Mood::attacking) mob->mood = Mood::chasing;
    push(world, *mob, traits[Trait::push]);
    if (world.species(*mob).splits) split(world, *mob);
  }
  heal_hero(world, (dealt * traits[Trait::leech] + 99) / 100);
}

void hurt_mob(World& world, Mob& mob, int damage) {
  if (damage <= 0) return;
  mob.health -= damage;
  world.events.push_back(
      {EventKind::Dealt, world.hero.cell, mob.cell, damage, std::to_underlying(mob.species)});
  if (mob.health <= 0) return kill(world, mob);
  mob.hostile = mob.hostile || mob.health * 100 < mob.full_health * world.species(mob).hostile_below;
  if (mob.hostile && mob.mood == Mood::wandering) {
    mob.mood = Mood::chasing;
    mob.mark = world.hero.cell;
  }
}

void hurt_hero(World& world, Mob& attacker, int damage) {
  Hero& hero = world.hero;
  hero.health = std::max(0, hero.health - damage);
  world.events.push_back(
      {EventKind::Hurt, attacker.cell, hero.cell, damage, std::to_underlying(attacker.species)});
  if (hero.health == 0) {
    world.progress.fate = Fate::dead;
    world.progress.killer = attacker.species;
  } else if (within(attacker.cell, hero.cell, 1)) {
    hurt_mob(world, attacker, world.worn()[Trait::thorns]);
  }
}

void heal_hero(World& world, int amount) {
  const int healed = std::min(amount, world.full_health() - world.hero.health);
  if (healed <= 0 || world.hero.health == 0) return;
  world.hero.health += healed;
  world.tell(EventKind::Healed, -1, healed);
}

std::optional<TilePos> free_cell_beside(const World& world, TilePos cell) {
  for (const Facing facing : facings) {
    if (world.is_free(cell + ahead(facing))) return cell + ahead(facing);
  }
  return std::nullopt;
}

}  // namespace parlor::dungeon
