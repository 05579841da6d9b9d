#include "dungeon/sim/world_turn.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/elements.hpp"
#include "dungeon/sim/habits.hpp"
#include "dungeon/sim/mobs.hpp"
#include "dungeon/sim/movement.hpp"

namespace parlor::dungeon {

namespace {

constexpr int regrowth = 2;

void land_hazard(World& world, const Hazard& hazard, const std::vector<Blow>& blows, Aftermath& aftermath) {
  const Traits& traits = world.content()[hazard.item].traits;
  std::vector<std::pair<Mob*, int>> victims;
  for (const Blow& blow : blows) {
    world.events.push_back({EventKind::Blast, hazard.cell, blow.cell, 0, std::to_underlying(hazard.item)});
    land_on_heroes(world, blow, traits, {.hazard = hazard.item}, hazard.cell, aftermath);
    break_decoration(world, blow.cell);
    Mob* mob = world.mob_at(blow.cell);
    if (mob != nullptr && !is_proof(world.species(*mob).traits, traits))
      victims.emplace_back(mob, blow.damage);
  }
  for (const auto& [mob, damage] : victims) {
    hurt_mob(world, *mob, damage, nullptr);
    if (mob->health > 0) afflict(world, *mob, traits, hazard.cell);
  }
  if (traits.has(Trait::alarm)) raise_alarm(world, hazard.cell, traits[Trait::alarm]);
}

void land_hazards(World& world, Aftermath& aftermath) {
  // One may set off others, which wait for the next turn.
  const std::vector<Hazard> all = world.hazards;
  std::erase_if(world.hazards, [](const Hazard& hazard) { return hazard.ready; });
  for (const Hazard& hazard : all) {
    if (hazard.ready) land_hazard(world, hazard, hazard_reach(world, hazard), aftermath);
  }
}

void settle_aftermath(World& world, const Aftermath& aftermath) {
  for (const TilePos cell : aftermath.opened_doors) {
    if (world.terrain[cell] == Ground::door) world.set_ground(cell, Ground::open_door);
  }
  for (const auto& [cell, traits] : aftermath.spills) spill(world, cell, *traits);
  for (const auto& [hero, from, traits] : aftermath.displacements) {
    const Facing away = from == hero->cell ? opposite(hero->facing) : facing_toward(from, hero->cell);
    shove(world, *hero, away, (*traits)[Trait::push]);
    shove(world, *hero, opposite(away), (*traits)[Trait::pull]);
    if (traits->has(Trait::drop) && hero->is_up() && !floats(world.content(), *hero))
      fall(world, *hero, false);
  }
}

void run_down_statuses(World& world, Hero& hero) {
  // No number warns of poison, so it never kills.
  if (hero[Status::poison] > 0 && hero.health > 1) --hero.health;
  if (hero[Status::regrow] > 0) hero.health = std::min(world.full_health(hero), hero.health + regrowth);
  for (std::size_t status = index(Status::shield) + 1; status < hero.statuses.size(); ++status)
    hero.statuses[status] = std::max(0, hero.statuses[status] - 1);
  int& cooldown = hero.slots[slot::ability].charges;
  cooldown = std::max(0, cooldown - 1);
}

}  // namespace

void land_on_heroes(World& world, const Blow& blow, const Traits& traits, const Cause& cause, TilePos from,
                    Aftermath& aftermath) {
  if (world.content().is_modern()) aftermath.spills.push_back({blow.cell, &traits});
  Hero* hero = world.hero_at(blow.cell);
  const int damage = hero != nullptr ? damage_to_hero(worn(world.content(), *hero), traits, blow.damage) : 0;
  if (damage == 0) return;
  hurt_hero(world, *hero, cause, damage);
  afflict(world, *hero, traits, cause);
  aftermath.displacements.push_back({hero, from, &traits});
}

void remove_dead(World& world) {
  const auto counts = [&](const Mob& mob) {
    return mob.health <= 0 && (!world.has_bosses || world.species(mob).rank == Rank::boss);
  };
  const bool foe_fell = std::ranges::any_of(world.mobs, counts);
  world.clear_dead();
  Progress& progress = world.progress;
  if (!foe_fell || progress.fate != Fate::playing || world.foes_left() > 0) return;
  if (progress.floor < progress.plan.floors) return world.tell(world.heroes.front(), EventKind::Unsealed);
  progress.fate = Fate::won;
}

void pass_turn(World& world) {
  const Content& content = world.content();
  ++world.progress.turn;
  Aftermath aftermath;
  if (world.progress.fate == Fate::playing) land_hazards(world, aftermath);
  move_mobs(world, aftermath);
  if (content.is_modern() && world.progress.fate == Fate::playing) {
    spread_elements(world);
    settle_aftermath(world, aftermath);
    follow_habits(world);
  }
  remove_dead(world);
  for (Hazard& hazard : world.hazards) hazard.ready = true;
  for (Hero& hero : world.heroes) {
    const int regained =
        content.hero.mana_regen + world.worn(hero, Trait::mana_regen) - world.worn(hero, Trait::leak);
    hero.mana = std::clamp(hero.mana + regained, 0, content.hero.full_mana);
    hero.acted = false;
    if (hero.is_up()) run_down_statuses(world, hero);
  }
}

}  // namespace parlor::dungeon
