#include "dungeon/sim/reach.hpp"

namespace parlor::dungeon {

namespace {

constexpr int rage_damage = 3;
/// A blow that is resisted does this fraction of its damage.
constexpr int resisted_part = 4;

int bonus_against(const World& world, const Hero& hero, const Traits& traits, const Mob& mob) {
  const auto when = [&](bool holds, Trait trait) { return holds ? traits[trait] : 0; };
  return when(mob.mood == Mood::wandering || hero[Status::vanish] > 0, Trait::ambush) +
         when(mob.burning > 0, Trait::vs_burning) +
         when(world.terrain[mob.cell] == Ground::water, Trait::vs_wet) +
         when(mob.poisoned > 0, Trait::vs_poisoned) +
         when(mob.frozen > 0 || mob.rooted > 0, Trait::vs_frozen);
}

std::vector<Blow> scaled(const World& world, std::vector<Blow> blows) {
  for (Blow& blow : blows) blow.damage = world.scaled_damage(blow.damage);
  return blows;
}

}  // namespace

std::vector<Blow> lay_pattern(const World& world, const Pattern& pattern, TilePos origin, Facing facing,
                              Walls walls) {
  std::vector<Blow> blows;
  for (const auto& [offset, damage] : pattern) {
    const TilePos cell = origin + turned(offset, facing);
    if (!world.open.has(cell) && world.mob_at(cell) == nullptr) continue;
    if (walls == Walls::are_passed || clear_line(world.clear, origin, cell)) blows.push_back({cell, damage});
  }
  return blows;
}

std::vector<Blow> conducted(const World& world, std::vector<Blow> blows, const Traits& traits) {
  if (!traits.has(Trait::shock)) return blows;
  const auto is_wet = [&](const Blow& blow) { return world.terrain[blow.cell] == Ground::water; };
  std::vector<TilePos> reached;
  for (std::size_t place = 0, count = blows.size(); place < count; ++place) {
    const Blow first = blows[place];
    if (!is_wet(first) || std::ranges::count(reached, first.cell) > 0) continue;
    for (const TilePos cell : water_around(world.terrain, first.cell)) {
      reached.push_back(cell);
      if (std::ranges::count(blows, cell, &Blow::cell) == 0) blows.push_back({cell, first.damage});
    }
  }
  return blows;
}

Pattern weapon_pattern(const Content& content, const Hero& hero, ItemId weapon) {
  const Traits all = worn(content, hero);
  int bonus = all[Trait::damage];
  if (content.is_modern()) {
    bonus += hero.level / content.extras.levels_per_damage;
    if (hero[Status::rage] > 0) bonus += rage_damage;
    if (hero.moved) bonus += all[Trait::momentum];
    if (2 * hero.health < full_health(content, hero)) bonus += all[Trait::last_stand];
  }
  Pattern pattern = weapon == ItemId::none ? content.hero.unarmed : content[weapon].pattern;
  for (Blow& blow : pattern) blow.damage += bonus;
  constexpr TilePos behind{-1, 0};
  if (all.has(Trait::backstrike) && std::ranges::count(pattern, behind, &Blow::cell) == 0)
    pattern.push_back({behind, all[Trait::backstrike]});
  return pattern;
}

std::vector<Blow> weapon_reach(const World& world, const Hero& hero, Facing facing) {
  const Pattern pattern = weapon_pattern(world.content(), hero, hero.slots[slot::weapon].id);
  return lay_pattern(world, pattern, hero.cell, facing);
}

int hits_to_kill(const Pattern& pattern, int health) {
  int best = 0;
  for (const Blow& blow : pattern) best = std::max(best, blow.damage);
  return best == 0 ? 0 : (health + best - 1) / best;
}

int damage_to_mob(const World& world, const Hero& hero, const Traits& traits, const Mob& mob, int damage,
                  Means means) {
  if (damage <= 0) return 0;
  const Species& species = world.species(mob);
  const bool is_guarded = species[Habit::guards] > 0 && mob.frozen == 0 && mob.resting == 0 &&
                          mob.facing == facing_toward(mob.cell, hero.cell);
  const bool resists =
      means == Means::magic ? species[Habit::spellproof] > 0 : species[Habit::weaponproof] > 0 || is_guarded;
  const int whole = damage + bonus_against(world, hero, traits, mob);
  return std::max(1, (resists ? whole / resisted_part : whole) - species.traits[Trait::armour]);
}

std::vector<Blow> attack_reach(const World& world, const Mob& mob, const Attack& attack, Facing facing) {
  auto blows = lay_pattern(world, attack.pattern, attack.range > 0 ? mob.mark : mob.cell, facing);
  for (Blow& blow : blows) blow.damage += mob.growth;
  return conducted(world, scaled(world, std::move(blows)), attack.traits);
}

std::vector<Blow> hazard_reach(const World& world, const Hazard& hazard) {
  const Item& item = world.content()[hazard.item];
  return conducted(world, scaled(world, lay_pattern(world, item.pattern, hazard.cell, hazard.facing)),
                   item.traits);
}

int terrain_damage(const World& world, ItemId hazard) {
  const Pattern& pattern = world.content()[hazard].pattern;
  return pattern.empty() ? 0 : world.scaled_damage(pattern.front().damage);
}

bool is_proof(const Traits& own, const Traits& blow) {
  return (blow.has(Trait::ignite) && own.has(Trait::fireproof)) ||
         (blow.has(Trait::gas) && own.has(Trait::gasproof)) ||
         (blow.has(Trait::shock) && own.has(Trait::shockproof));
}

int damage_to_hero(const Traits& own, const Traits& blow, int damage) {
  return is_proof(own, blow) ? 0 : std::max(1, damage + own[Trait::frail] - own[Trait::armour]);
}

bool can_aim_at(const World& world, const Hero& hero, const Item& spell, TilePos target) {
  const int range = spell.traits[Trait::range];
  if (range == 0) return true;
  if (!world.open.bounds().contains(target) || !within(hero.cell, target, range)) return false;
  if (spell.traits.has(Trait::blink) && !world.is_safe_and_free(target)) return false;
  return spell.traits.has(Trait::through_walls) || clear_line(world.clear, hero.cell, target);
}

std::vector<TilePos> spell_targets(const World& world, const Hero& hero, const Item& spell) {
  std::vector<TilePos> cells;
  if (spell.traits.has(Trait::range)) {
    for (const TilePos cell : world.visible) {
      if ((world.open.has(cell) || world.mob_at(cell) != nullptr) && can_aim_at(world, hero, spell, cell))
        cells.push_back(cell);
    }
    return cells;
  }
  for (const Facing facing : facings) {
    for (const auto& [cell, damage] : spell_reach(world, hero, spell, hero.cell + ahead(facing))) {
      if (world.is_visible(cell) && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<Blow> spell_reach(const World& world, const Hero& hero, const Item& spell, TilePos target) {
  auto blows = lay_pattern(world, spell.pattern, spell.traits.has(Trait::range) ? target : hero.cell,
                           target == hero.cell ? hero.facing : facing_toward(hero.cell, target),
                           spell.traits.has(Trait::through_walls) ? Walls::are_passed : Walls::stop);
  const Content& content = world.content();
  const bool is_magic = spell.kind != ItemKind::thrown && spell.kind != ItemKind::ability;
  const int power = world.worn(hero, is_magic ? Trait::spell_power : Trait::throw_power) +
                    (content.is_modern() ? hero.level / content.extras.levels_per_damage : 0);
  for (Blow& blow : blows) {
    if (blow.damage > 0 || !content.is_modern()) blow.damage += power;
  }
  return conducted(world, std::move(blows), spell.traits);
}

}  // namespace parlor::dungeon
