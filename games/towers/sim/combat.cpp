// An enemy with no health stays in the list until the step ends, so that the indices in the enemy grid stay
// valid.

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

bool can_hit(const World& world, TowerKindId tower, const Enemy& enemy) {
  return enemy.health > 0 && (world.scenario[tower].hits_fliers || !world.scenario[enemy.kind].flies);
}

/// A tower shoots the enemy with the lowest rank.
float rank(const World& world, const Tower& tower, std::size_t place) {
  const Enemy& enemy = world.enemies[place];
  const auto way_left = [&] {
    return world.scenario.map.length(world.scenario[enemy.kind].flies) - enemy.travelled;
  };
  switch (tower.targeting) {
    case Targeting::nearest: return length_squared(world.enemy_grid.position(place) - centre_of(tower.tile));
    case Targeting::first: return way_left();
    case Targeting::last: return -way_left();
    case Targeting::strongest: return -static_cast<float>(enemy.health);
    case Targeting::weakest: return static_cast<float>(enemy.health);
  }
  return 0;
}

const Enemy* choose_target(const World& world, const Tower& tower, float range) {
  std::optional<std::pair<float, std::size_t>> best;
  world.enemy_grid.near(centre_of(tower.tile), range, [&](std::size_t place) {
    if (!can_hit(world, tower.kind, world.enemies[place])) return;
    const std::pair candidate(rank(world, tower, place), place);
    if (!best || candidate < *best) best = candidate;
  });
  return best ? &world.enemies[best->second] : nullptr;
}

void wound(World& world, std::size_t place, const Bullet& bullet) {
  const TowerLevel& shot = stats_of(world.scenario, bullet);
  Enemy& enemy = world.enemies[place];
  const EnemyKind& kind = world.scenario[enemy.kind];
  enemy.health = std::max(0, enemy.health - std::max(1, shot.damage - kind.armour));
  if (shot.slow_for > 0 && shot.slow >= enemy.slow) {
    enemy.slow = shot.slow;
    enemy.slow_for = shot.slow_for;
  }
  if (enemy.health > 0) return;
  ++world.kills;
  ++world.kills_by_tower[index(bullet.kind)];
  if (bullet.owner) ++world.kills_by_player[index(*bullet.owner)];
  add_to(world.score, kind.score);
  pay_everybody(world, kind.bounty);
  world.events.push_back(
      {Event::Kind::killed, world.enemy_grid.position(place), index(enemy.kind), kind.bounty});
}

void strike(World& world, const Bullet& bullet, std::size_t place) {
  const TowerLevel& shot = stats_of(world.scenario, bullet);
  const Vec2 at = world.enemy_grid.position(place);
  world.events.push_back({Event::Kind::hit, at, index(bullet.kind), round_to_int(shot.splash)});
  if (shot.splash == 0) return wound(world, place, bullet);
  world.enemy_grid.near(at, shot.splash, [&](std::size_t other) {
    if (can_hit(world, bullet.kind, world.enemies[other])) wound(world, other, bullet);
  });
}

/// False once the bullet is gone.
bool fly(World& world, Bullet& bullet) {
  const Enemy* target = find_by_id(world.enemies, bullet.target);
  if (target == nullptr || target->health == 0) return false;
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
    tower.reloading = std::max(0, tower.reloading - 1);
    if (stats.damage == 0 || tower.reloading > 0) continue;
    const Enemy* target = choose_target(world, tower, stats.range);
    tower.target = target != nullptr ? target->id : EnemyId{};
    if (target == nullptr) continue;
    tower.reloading = stats.reload;
    const Vec2 muzzle = centre_of(tower.tile);
    world.bullets.push_back(
        {BulletId{++world.bullets_made}, tower.kind, tower.level, muzzle, tower.target, tower.owner});
    world.events.push_back({Event::Kind::shot, muzzle, index(tower.kind)});
  }
}

}  // namespace parlor::towers
