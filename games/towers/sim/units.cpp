// Soldiers and heroes. Each guards a post: it takes on the enemy near there that is closest to the castle,
// preferring one that no other unit has taken. A walker that a unit stands beside is blocked, and fights
// back.

#include <tuple>
#include <utility>

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

/// How far from its post a unit goes to fight hand to hand.
constexpr float guard_range = 85;
constexpr float contact_range = 30;
/// The percentage of its health that a unit with nobody to fight regains in each pulse.
constexpr int rest_healing = 8;

/// Where the members of a party stand, around its centre.
Vec2 place_in_party(const World& world, Vec2 centre, std::size_t member) {
  constexpr std::array<Vec2, 5> offsets{{{-17, 11}, {17, 11}, {0, -15}, {-24, -14}, {24, -14}}};
  return world.scenario.map.area().nearest_to(centre + offsets[member % offsets.size()]);
}

bool serves(const Unit& unit, TilePos barracks) {
  return unit.source.kind == Source::Kind::tower && unit.source.tile == barracks;
}

Unit& add_unit(World& world, UnitKindId kind, const Source& source, Vec2 at) {
  return world.units.emplace_back(
      Unit{.id = UnitId{++world.units_made}, .kind = kind, .source = source, .position = at, .post = at});
}

Vec2 home_of(const World& world, const Unit& unit) {
  return unit.is_hero ? world.scenario.map.castle() : centre_of(unit.source.tile);
}

/// True once it is within `near` of the goal.
bool walk(const World& world, Unit& walker, Vec2 goal, float near = 0) {
  const float left = distance(walker.position, goal) - near;
  const float speed = world.scenario[walker.kind].speed;
  if (left <= 0) return true;
  const Vec2 next = walker.position + unit(goal - walker.position) * std::min(left, speed);
  walker.position = left <= speed && near == 0 ? goal : world.scenario.map.area().nearest_to(next);
  return left <= speed;
}

std::optional<std::size_t> choose_foe(const World& world, const Unit& unit, const std::vector<bool>& taken) {
  const UnitKind& kind = world.scenario[unit.kind];
  std::optional<std::tuple<bool, bool, float, std::size_t>> best;
  world.enemy_grid.near(unit.post, std::max(guard_range, kind.range), [&](std::size_t place) {
    const Enemy& enemy = world.enemies[place];
    if (enemy.is_hidden || !can_hit(world.scenario, world, kind.attack, enemy)) return;
    const std::tuple candidate(kind.range == 0 && taken[place], enemy.id != unit.target,
                               way_left(world.scenario, enemy), place);
    if (!best || candidate < *best) best = candidate;
  });
  return best ? std::optional(std::get<std::size_t>(*best)) : std::nullopt;
}

/// Only the first unit to reach an enemy is struck by it.
void block(World& world, Unit& unit, Enemy& enemy) {
  const EnemyKind& kind = world.scenario[enemy.kind];
  if (enemy.is_blocked || kind.flies || kind.is_unstoppable || enemy.stunned_for > 0) return;
  enemy.is_blocked = hold(world, enemy, 1) > 0;
  if (enemy.is_blocked && is_due(world, enemy.id, pulse_steps)) hurt_unit(world, unit, kind.strike);
}

void attack_foe(World& world, Unit& unit, std::size_t place) {
  const UnitKind& kind = world.scenario[unit.kind];
  const Hit hit{kind.attack, bonus_of(world.scenario, world, unit), unit.source};
  const Vec2 at = world.enemy_grid.position(place);
  unit.reloading = kind.reload;
  if (unit.is_hero) world[unit.source.player].hero_has_fought = true;
  world.events.push_back(
      {Event::Kind::struck, at, index(unit.kind), round_to_int(kind.attack.splash), 0, unit.position});
  kind.attack.splash > 0 ? hit_area(world, at, hit) : hit_enemy(world, place, hit);
}

void guard(World& world, Unit& unit, std::vector<bool>& taken) {
  const auto foe = choose_foe(world, unit, taken);
  unit.target = foe ? world.enemies[*foe].id : EnemyId{};
  if (!foe) {
    walk(world, unit, unit.post);
    if (unit.wounds == 0 || !is_due(world, unit.id, pulse_steps)) return;
    const int healing = percent_of(full_health_of(world.scenario, world, unit), rest_healing);
    unit.wounds = std::max(0, unit.wounds - std::max(1, healing));
    return;
  }
  const Vec2 at = world.enemy_grid.position(*foe);
  const bool is_ranged = world.scenario[unit.kind].range > 0;
  const bool in_contact =
      is_ranged ? within(unit.position, at, contact_range) : walk(world, unit, at, contact_range);
  if (!is_ranged) taken[*foe] = true;
  if (in_contact) block(world, unit, world.enemies[*foe]);
  if ((is_ranged || in_contact) && unit.reloading == 0 && unit.back_in == 0) attack_foe(world, unit, *foe);
}

}  // namespace

void muster(World& world, const Tower& barracks) {
  const TowerLevel& stats = stats_of(world.scenario, barracks);
  const Vec2 home = centre_of(barracks.tile);
  int count = 0;
  const auto post = [&](Unit& soldier) {
    if (std::exchange(soldier.kind, stats.soldier) != stats.soldier) soldier.wounds = 0;
    soldier.post = place_in_party(world, barracks.rally.value_or(home), count++);
    soldier.is_marching = true;
  };
  int kept = 0;
  std::erase_if(world.units,
                [&](const Unit& unit) { return serves(unit, barracks.tile) && ++kept > stats.soldiers; });
  for (Unit& unit : world.units) {
    if (serves(unit, barracks.tile)) post(unit);
  }
  while (count < stats.soldiers && world.units.size() < world.most_soldiers)
    post(add_unit(world, stats.soldier, {Source::Kind::tower, barracks.owner, barracks.tile}, home));
}

void dismiss_soldiers(World& world, TilePos barracks) {
  std::erase_if(world.units, [&](const Unit& unit) { return serves(unit, barracks); });
}

void summon_soldiers(World& world, const Power& power, Vec2 at, const Source& source) {
  for (int member = 0; member < power.soldiers && world.units.size() < world.most_soldiers; ++member) {
    add_unit(world, power.soldier, source, place_in_party(world, at, member)).leaves_in =
        std::max(1, power.soldiers_for);
  }
}

/// A new hero waits on the road before the castle, each player's a little further out.
void give_hero(World& world, PlayerId player, std::size_t hero) {
  const UnitKindId kind = world.scenario.heroes[hero].unit;
  world[player].hero = hero;
  if (Unit* present = hero_of(world, player)) {
    present->kind = kind;
    present->wounds = 0;
    return;
  }
  const Route& route = world.scenario.map.routes().front();
  const float before_castle = tile_px * (1.5F + 0.6F * static_cast<float>(index(player)));
  const Vec2 at = route.point_at(std::max(tile_px / 2.0F, route.length(false) - before_castle), false);
  add_unit(world, kind, {Source::Kind::hero, player}, at).is_hero = true;
}

void hurt_unit(World& world, Unit& unit, int damage) {
  const UnitKind& kind = world.scenario[unit.kind];
  if (unit.back_in > 0 || damage == 0) return;
  add_to(unit.wounds, std::max(1, damage - kind.armour));
  if (unit.wounds < full_health_of(world.scenario, world, unit)) return;
  world.events.push_back({Event::Kind::fell, unit.position, index(unit.kind)});
  unit.back_in = std::max({1, kind.return_after, unit.leaves_in});
  unit.target = {};
}

void fight(World& world) {
  for (Enemy& enemy : world.enemies) enemy.is_blocked = false;
  std::erase_if(world.units, [](const Unit& unit) { return unit.leaves_in == 1; });
  std::vector<bool> taken(world.units.empty() ? 0 : world.enemies.size());
  for (Unit& unit : world.units) {
    count_down(unit.reloading);
    count_down(unit.leaves_in);
    if (unit.back_in > 0) {
      if (--unit.back_in > 0) continue;
      unit.position = home_of(world, unit);
      unit.wounds = 0;
      unit.is_marching = true;
    } else if (unit.is_marching) {
      unit.target = {};
      unit.is_marching = !walk(world, unit, unit.post);
    } else {
      guard(world, unit, taken);
    }
  }
}

}  // namespace parlor::towers
