// Towers and their shots.

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

constexpr float chain_range = 110;

/// A tower shoots the enemy with the lowest rank.
float rank(const World& world, const Tower& tower, std::size_t place) {
  const Enemy& enemy = world.enemies[place];
  switch (tower.targeting) {
    case Targeting::nearest: return length_squared(world.enemy_grid.position(place) - centre_of(tower.tile));
    case Targeting::first: return way_left(world.scenario, enemy);
    case Targeting::last: return -way_left(world.scenario, enemy);
    case Targeting::strongest: return -static_cast<float>(enemy.health);
    case Targeting::weakest: return static_cast<float>(enemy.health);
  }
  return 0;
}

const Enemy* choose_target(const World& world, const Tower& tower, const Attack& attack) {
  std::optional<std::pair<float, std::size_t>> best;
  world.enemy_grid.near(centre_of(tower.tile), range_of(world.scenario, world, tower),
                        [&](std::size_t place) {
                          const Enemy& enemy = world.enemies[place];
                          if (enemy.is_hidden || !can_hit(world.scenario, world, attack, enemy)) return;
                          const std::pair candidate(rank(world, tower, place), place);
                          if (!best || candidate < *best) best = candidate;
                        });
  return best ? &world.enemies[best->second] : nullptr;
}

/// Each jump is to the nearest enemy that the shot has not hit.
void jump_on(World& world, const Bullet& bullet, std::size_t first, const Hit& hit) {
  for (std::vector struck{first}; std::ssize(struck) <= hit.attack.chain;) {
    const Vec2 from = world.enemy_grid.position(struck.back());
    std::optional<std::pair<float, std::size_t>> best;
    world.enemy_grid.near(from, chain_range, [&](std::size_t place) {
      const std::pair candidate(length_squared(world.enemy_grid.position(place) - from), place);
      if ((!best || candidate < *best) && can_hit(world.scenario, world, hit.attack, world.enemies[place]) &&
          std::ranges::count(struck, place) == 0)
        best = candidate;
    });
    if (!best) return;
    struck.push_back(best->second);
    world.events.push_back({Event::Kind::arc, world.enemy_grid.position(best->second), index(bullet.kind), 0,
                            bullet.level, from});
    hit_enemy(world, best->second, hit);
  }
}

void strike(World& world, const Bullet& bullet, std::size_t place) {
  const Hit hit{stats_of(world.scenario, bullet).attack, bullet.bonus, bullet.source};
  const Vec2 at = world.enemy_grid.position(place);
  world.events.push_back(
      {Event::Kind::hit, at, index(bullet.kind), round_to_int(hit.attack.splash), bullet.level});
  hit.attack.splash > 0 ? hit_area(world, at, hit) : hit_enemy(world, place, hit);
  if (hit.attack.chain > 0) jump_on(world, bullet, place, hit);
}

/// False once the bullet is gone.
bool fly(World& world, Bullet& bullet) {
  const Enemy* target = find_by_id(world.enemies, bullet.target);
  if (target == nullptr || !can_hit(world.scenario, world, stats_of(world.scenario, bullet).attack, *target))
    return false;
  const auto place = static_cast<std::size_t>(target - world.enemies.data());
  const Vec2 goal = world.enemy_grid.position(place);
  const float speed = world.scenario.terms.bullet_speed;
  if (within(bullet.position, goal, speed)) {
    strike(world, bullet, place);
    return false;
  }
  bullet.position += unit(goal - bullet.position) * speed;
  return true;
}

/// A boosted reload is seldom a whole number of steps, so the remainder is carried to the next.
void start_reloading(Tower& tower, int reload) {
  const std::int64_t hundredths =
      std::int64_t{reload} * 10'000 / (100 + tower.boost.rate) + tower.reload_carry;
  tower.reloading = static_cast<int>(hundredths / 100);
  tower.reload_carry = static_cast<int>(hundredths % 100);
}

}  // namespace

void fly_bullets(World& world) {
  std::size_t flying = 0;
  for (Bullet& bullet : world.bullets) {
    if (fly(world, bullet)) world.bullets[flying++] = bullet;
  }
  world.bullets.resize(flying);
}

void fire_towers(World& world) {
  for (Tower& tower : world.towers) {
    const TowerLevel& stats = stats_of(world.scenario, tower);
    count_down(tower.reloading);
    count_down(tower.silenced_for);
    if (!stats.attack.exists() || tower.reloading > 0) continue;
    const Enemy* target = tower.silenced_for == 0 ? choose_target(world, tower, stats.attack) : nullptr;
    tower.target = target != nullptr ? target->id : EnemyId{};
    if (target == nullptr) continue;
    start_reloading(tower, stats.reload);
    const Vec2 muzzle = centre_of(tower.tile);
    world.bullets.push_back({.id = BulletId{++world.bullets_made},
                             .kind = tower.kind,
                             .level = tower.level,
                             .position = muzzle,
                             .target = tower.target,
                             .bonus = tower.boost.damage + world[tower.owner].upgrade(Upgrade::damage),
                             .source = {Source::Kind::tower, tower.owner, tower.tile}});
    world.events.push_back({Event::Kind::shot, muzzle, index(tower.kind), 0, tower.level});
  }
}

}  // namespace parlor::towers
