#include "dungeon/bots/tactics.hpp"

#include "dungeon/sim/item_effects.hpp"

namespace parlor::dungeon {

namespace {

constexpr int danger_of_a_risky_cell = 1;

bool pushes_into_chasm(const Snapshot& snapshot, const Mob& mob, int cells) {
  const Species& species = snapshot.content()[mob.species];
  if (species.rank == Rank::boss || species.traits.has(Trait::floats)) return false;
  const TilePos away = ahead(facing_toward(snapshot.hero().cell, mob.cell));
  TilePos cell = mob.cell + away;
  for (; cells > 1 && snapshot.is_free(cell); --cells) cell = cell + away;
  return cells > 0 && snapshot.ground(cell) == Ground::chasm;
}

/// The damage that it deals, and some more for what else it does.
int worth_of(const Snapshot& snapshot, const std::vector<Blow>& blows, const Traits& traits, Means means) {
  int sum = 0;
  for (const auto& [cell, damage] : blows) {
    const Mob* mob = snapshot.mob_at(cell);
    if (mob == nullptr || !mob->hostile ||
        (means == Means::magic && is_proof(snapshot.content()[mob->species].traits, traits)))
      continue;
    const int extra =
        (mob->poisoned == 0 ? traits[Trait::poison] / 2 : 0) + (mob->frozen == 0 ? traits[Trait::freeze] : 0);
    const int dealt = pushes_into_chasm(snapshot, *mob, traits[Trait::push])
                          ? mob->health
                          : snapshot.damage_to_mob(*mob, damage, means);
    sum += std::min(dealt + extra, mob->health);
  }
  return sum;
}

/// Whether the fire or the gas that it leaves would soon be on a hero.
bool would_backfire(const Snapshot& snapshot, const std::vector<Blow>& blows, const Traits& traits) {
  const auto endangers = [&](const Blow& blow) {
    const auto is_near = [&](int range) {
      return std::ranges::any_of(snapshot.heroes,
                                 [&](const Hero& hero) { return within(hero.cell, blow.cell, range); });
    };
    if (traits.has(Trait::fuse) && is_near(1)) return true;
    if (traits[Trait::gas] > 3 && is_near(3)) return true;
    return traits.has(Trait::ignite) && burn_time(snapshot.ground(blow.cell)) > 0 &&
           burn_time(snapshot.ground(snapshot.hero().cell)) > 0;
  };
  return std::ranges::any_of(blows, endangers);
}

bool is_hard_fight(const Snapshot& snapshot) {
  return 2 * snapshot.hero().health < snapshot.full_health() ||
         std::ranges::any_of(
             snapshot.mobs,
             [&](const Mob* mob) { return snapshot.content()[mob->species].rank >= Rank::elite; });
}

/// What helps the hero in a fight without hitting anything.
bool is_boost(const Hero& hero, const Item& item) {
  const Traits& traits = item.traits;
  return item.pattern.empty() && !traits.has(Trait::alarm) && !traits.has(Trait::range) &&
         ((traits.has(Trait::shield) && hero[Status::shield] == 0) ||
          (traits.has(Trait::rage) && hero[Status::rage] == 0));
}

}  // namespace

std::optional<Order> order_to_dodge(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  std::optional<Order> best;
  int least = 2 * snapshot.threat_at(hero.cell);
  for (const Facing facing : facings) {
    if (hero[Status::root] > 0 || !snapshot.is_free(hero.cell + ahead(facing))) continue;
    const TilePos end = snapshot.end_of_step(facing);
    const int danger = 2 * snapshot.threat_at(end) + (snapshot.is_risky(end) ? danger_of_a_risky_cell : 0);
    if (danger < least) std::tie(best, least) = std::pair(Order{Verb::Step, index(facing)}, danger);
  }
  return best;
}

std::optional<Order> order_to_attack(const Snapshot& snapshot, Spending spending) {
  const Content& content = snapshot.content();
  const Hero& hero = snapshot.hero();
  const Mob* enemy = snapshot.enemy();
  if (enemy == nullptr) return std::nullopt;
  std::optional<Order> best;
  int most = 0;
  const auto consider = [&](const Order& order, int worth) {
    if (worth > most) std::tie(best, most) = std::pair(order, worth);
  };
  const Traits own = worn(content, hero);
  consider({Verb::Strike}, worth_of(snapshot, snapshot.weapon_reach(hero.facing), own, Means::weapon));
  for (const Facing facing : facings)
    consider({Verb::Face, index(facing)},
             worth_of(snapshot, snapshot.weapon_reach(facing), own, Means::weapon));

  const bool spends = spending == Spending::anything && is_hard_fight(snapshot);
  for (std::size_t place = 0; place < slot::count; ++place) {
    if (hero.slots[place].is_empty()) continue;
    const Item& item = content[hero.slots[place].id];
    const bool is_free = item.kind == ItemKind::spell || item.kind == ItemKind::ability;
    if (!is_castable(item, place) || item.is_disguise || !is_ready(content, hero, place) ||
        item.traits.has(Trait::blink) || !(is_free || spends))
      continue;
    if (is_boost(hero, item) && within(hero.cell, enemy->cell, 3) && snapshot.threat_at(hero.cell) == 0)
      return Order{Verb::Cast, place};
    const int range = item.traits[Trait::range];
    if (range > 0 && !(within(hero.cell, enemy->cell, range) && snapshot.has_clear_line_to(enemy->cell)))
      continue;
    const auto blows = snapshot.spell_reach(item, enemy->cell);
    const bool is_physical = item.kind == ItemKind::thrown || item.kind == ItemKind::ability;
    if (!would_backfire(snapshot, blows, item.traits))
      consider({Verb::CastAt, place, enemy->cell},
               worth_of(snapshot, blows, item.traits, is_physical ? Means::weapon : Means::magic));
  }
  return best;
}

}  // namespace parlor::dungeon
