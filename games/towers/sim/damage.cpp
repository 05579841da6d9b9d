// What a hit does to an enemy, and who gets the credit.

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

/// A hero learns from the kills within this range.
constexpr float learning_range = 200;

Tower* tower_in(World& world, TowerGrid::Place place) { return place ? &world.towers[*place] : nullptr; }

Tower* tower_of(World& world, const Source& source) {
  if (source.kind != Source::Kind::tower) return nullptr;
  return tower_in(world, world.tower_grid[source.tile].standing);
}

void credit_damage(World& world, const Source& source, int damage) {
  add_to(world[source.player].tally.damage, damage);
  Tower* tower = tower_of(world, source);
  if (tower == nullptr) return;
  add_to(tower->tally.damage, damage);
  if (!tower->boost.exists()) return;
  const int boosted = percent_of(100 + tower->boost.damage, 100 + tower->boost.rate);
  if (Tower* booster = tower_in(world, world.tower_grid[source.tile].booster))
    add_to(booster->tally.helped, damage - static_cast<int>(std::int64_t{damage} * 100 / boosted));
}

void credit_kill(World& world, const Source& source) {
  ++world.kills;
  ++world.kills_by_player[index(source.player)];
  PlayerTally& tally = world[source.player].tally;
  add_to(tally.kills, 1);
  if (source.kind == Source::Kind::hero) add_to(tally.hero_kills, 1);
  if (source.kind == Source::Kind::spell) add_to(tally.spell_kills, 1);
  if (Tower* tower = tower_of(world, source)) {
    add_to(tower->tally.kills, 1);
    ++world.kills_by_tower[index(tower->kind)];
  }
}

void pay_bounty(World& world, Vec2 at, int bounty) {
  for (Player& player : world.players) {
    if (player.present) add_to(player.coins, raised_by(bounty, player.upgrade(Upgrade::bounty)));
  }
  Tower* payer = tower_in(world, world.tower_grid[tile_at(at, tile_px)].bounty_payer);
  if (payer == nullptr) return;
  const int extra = stats_of(world.scenario, *payer).bounty;
  add_to(world[payer->owner].coins, extra);
  add_to(payer->tally.earned, extra);
  world.events.push_back({Event::Kind::paid, centre_of(payer->tile), index(payer->kind), extra});
}

void teach_heroes(World& world, Vec2 at, int experience) {
  for (Unit& hero : world.units) {
    if (!hero.is_hero || hero.back_in > 0 || !within(hero.position, at, learning_range)) continue;
    Player& player = world[hero.source.player];
    const int before = hero_level(world.scenario, player);
    add_to(player.experience, experience);
    const int level = hero_level(world.scenario, player);
    if (level == before) continue;
    hero.wounds = 0;
    world.events.push_back({Event::Kind::levelled, hero.position, index(hero.kind), level,
                            static_cast<int>(hero.source.player)});
  }
}

void take_health(World& world, std::size_t place, int damage, const Source& source) {
  Enemy& enemy = world.enemies[place];
  damage = std::min(damage, enemy.health);
  enemy.health -= damage;
  credit_damage(world, source, damage);
  if (enemy.health > 0) return;

  const EnemyKind& kind = world.scenario[enemy.kind];
  const Vec2 at = world.enemy_grid.position(place);
  const int bounty = enemy.was_sent ? kind.bounty / 2 : kind.bounty;
  credit_kill(world, source);
  add_to(world.score, kind.score);
  pay_bounty(world, at, bounty);
  teach_heroes(world, at, std::max(1, kind.bounty));
  world.events.push_back({Event::Kind::killed, at, index(enemy.kind), bounty});
  add_brood(world, enemy, kind.split);
  if (kind.explosion > 0) explode(world, place);
}

void hinder(const World& world, Enemy& enemy, const Attack& attack) {
  const EnemyKind& kind = world.scenario[enemy.kind];
  if (kind.is_unstoppable) return;
  enemy.slow.renew(attack.slow, attack.slow_for);
  if (attack.stun_for > enemy.stunned_for)
    enemy.stunned_for += hold(world, enemy, attack.stun_for - enemy.stunned_for);
  if (attack.push == 0 || kind.speed == 0) return;
  const int steps = hold(world, enemy, ceil_to_int(std::min(attack.push, enemy.travelled) / kind.speed));
  enemy.travelled =
      std::max(0.0F, enemy.travelled - std::min(attack.push, static_cast<float>(steps) * kind.speed));
}

}  // namespace

int hold(const World& world, Enemy& enemy, int steps) {
  const int granted = std::clamp(world.scenario.terms.longest_hold - enemy.held, 0, steps);
  enemy.held += granted;
  return granted;
}

void hit_enemy(World& world, std::size_t place, const Hit& hit) {
  const auto& [attack, bonus, source] = hit;
  Enemy& enemy = world.enemies[place];
  const EnemyKind& kind = world.scenario[enemy.kind];
  if (enemy.shield > 0) {
    if (--enemy.shield == 0)
      world.events.push_back({Event::Kind::shattered, world.enemy_grid.position(place), index(enemy.kind)});
    return;
  }
  const int raw =
      raised_by(raw_damage(world.scenario, attack, kind, enemy.full_health), bonus + enemy.weakness.amount);
  const int damage = damage_through(kind, attack, raw, enemy.weakness.steps > 0);
  enemy.weakness.renew(attack.weaken, attack.weaken_for);
  if (const int burn = raised_by(attack.burn, bonus); attack.burn_for > 0 && burn >= enemy.burn.amount) {
    enemy.burn = {burn, attack.burn_for};
    enemy.burned_by = source;
  }
  hinder(world, enemy, attack);
  take_health(world, place, damage, source);
}

void hit_area(World& world, Vec2 centre, const Hit& hit) {
  world.enemy_grid.near(centre, hit.attack.splash, [&](std::size_t place) {
    if (can_hit(world.scenario, world, hit.attack, world.enemies[place])) hit_enemy(world, place, hit);
  });
}

void burn_enemies(World& world) {
  for (std::size_t place = 0; place < world.enemies.size(); ++place) {
    Enemy& enemy = world.enemies[place];
    if (enemy.burn.steps == 0 || enemy.health == 0) continue;
    take_health(world, place, enemy.burn.amount, enemy.burned_by);
    enemy.burn.wear_off();
  }
}

}  // namespace parlor::towers
