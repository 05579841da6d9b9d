// How enemies come onto the board, move along it and leave it.

#include "core/random.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

/// Between the members of a brood, along the road.
constexpr float brood_spacing = 18;

double health_alone(const Scenario& scenario, EnemyKindId kind) {
  return scenario[kind].health * (scenario.terms.strength / 100.0);
}

int grown(const Scenario& scenario, double health, int wave) {
  for (; wave > 0 && health < largest_amount; --wave) health *= 1 + scenario.terms.growth / 100.0;
  return static_cast<int>(std::clamp<double>(health, 1, largest_amount));
}

const Group& next_group(const World& world) {
  const Wave& wave = world.scenario.wave(world.waves_begun - 1);
  return wave.group_of(wave.size() - world.to_come);
}

EnemyKindId random_kind(const World& world) {
  const auto& kinds = world.scenario.enemies;
  Random random = Random::stream(world.seed, "kind", world.enemies_made + 1);
  std::size_t left = random.below(std::ranges::count(kinds, false, &EnemyKind::is_boss));
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (!kinds[kind].is_boss && left-- == 0) return static_cast<EnemyKindId>(kind);
  }
  return {};
}

/// Enemies take the entrances in turn, and then an entrance's routes in turn.
std::size_t next_route(const World& world, std::optional<std::size_t> entrance) {
  const Map& map = world.scenario.map;
  const std::size_t number = world.enemies_made;
  const auto routes = map.routes_from(entrance.value_or(number) % map.entrances());
  const std::size_t turn = entrance ? number : number / map.entrances();
  return &routes[turn % routes.size()] - map.routes().data();
}

Enemy& add_enemy(World& world, EnemyKindId kind, int health, std::optional<std::size_t> entrance) {
  const std::size_t route = next_route(world, entrance);
  return world.enemies.emplace_back(Enemy{.id = EnemyId{++world.enemies_made},
                                          .kind = kind,
                                          .health = health,
                                          .full_health = health,
                                          .route = route,
                                          .shield = world.scenario[kind].shield});
}

void send_one(World& world) {
  const Group& group = next_group(world);
  const EnemyKindId kind = group.kind ? *group.kind : random_kind(world);
  add_enemy(world, kind, health_in_wave(world.scenario, world, kind, world.waves_begun - 1), group.entrance);
  --world.to_come;
  world.countdown = world.to_come > 0 ? next_group(world).gap : world.scenario.terms.rest;
}

void breach(World& world, Enemy& enemy) {
  const EnemyKind& kind = world.scenario[enemy.kind];
  const Vec2 at = world.scenario.map.castle();
  const int castle_damage = std::min(world.castle, kind.castle_damage);
  world.castle -= castle_damage;
  add_to(world.score, -castle_damage * world.scenario.terms.damage_penalty);
  world.events.push_back(
      {Event::Kind::breach, at, index(enemy.kind), castle_damage, static_cast<int>(enemy.route)});
  enemy.health = 0;
  if (kind.steals == 0) return;
  for (Player& player : world.players) player.coins -= std::min(player.coins, kind.steals);
  world.events.push_back({Event::Kind::stolen, at, index(enemy.kind), kind.steals});
}

}  // namespace

int health_in_wave(const Scenario& scenario, const Scene& scene, EnemyKindId kind, int wave) {
  const auto players = static_cast<int>(std::ranges::count(scene.players, true, &Player::present));
  const double allies = std::max(0, players - 1) * (scenario.terms.ally_strength / 100.0);
  return grown(scenario, health_alone(scenario, kind) * (1 + allies), wave);
}

void begin_wave(World& world) {
  world.to_come = world.scenario.wave(world.waves_begun++).size();
  world.countdown = next_group(world).gap;
  world.events.push_back({Event::Kind::wave, world.scenario.map.gate(), 0, world.waves_begun});
}

void send_enemies(World& world) {
  if (world.to_come == 0 && !world.scenario.has_wave(world.waves_begun)) return;
  if (world.enemies.size() >= world.most_enemies || --world.countdown > 0) return;
  world.to_come > 0 ? send_one(world) : begin_wave(world);
}

/// Each kind of send has its own queue, so cheap ones cannot hold up the rest. A team sends as many times as
/// it has purses, so these are no healthier for a team.
void admit_arrivals(World& world) {
  for (Arrival& arrival : world.arrivals) {
    const SendKind& send = world.scenario.sends[arrival.send];
    if (world.tick % send.gap != 0) continue;
    // A backlog comes in side by side.
    for (int abreast = 1 + arrival.count / (4 * std::max(1, send.count)); abreast > 0; --abreast) {
      if (arrival.count == 0 || world.enemies.size() >= world.most_enemies) break;
      const int health =
          grown(world.scenario, health_alone(world.scenario, send.enemy), world.waves_begun - 1);
      add_enemy(world, send.enemy, health, std::nullopt).was_sent = true;
      --arrival.count;
    }
  }
  std::erase_if(world.arrivals, [](const Arrival& arrival) { return arrival.count == 0; });
}

void march(World& world) {
  for (Enemy& enemy : world.enemies) {
    enemy.travelled += speed_of(world.scenario, enemy);
    enemy.slow.wear_off();
    enemy.haste.wear_off();
    enemy.weakness.wear_off();
    count_down(enemy.stunned_for);
    if (way_left(world.scenario, enemy) <= 0) breach(world, enemy);
  }
}

/// Its members are as much healthier than their kind as their parent is, and as far along their way.
void add_brood(World& world, const Enemy& parent, const Brood& brood) {
  if (brood.count == 0) return;
  const EnemyKind& kind = world.scenario[brood.kind];
  const EnemyKind& parents_kind = world.scenario[parent.kind];
  const Route& route = route_of(world.scenario, parent);
  const auto health = static_cast<int>(std::clamp<std::int64_t>(
      std::int64_t{kind.health} * parent.full_health / std::max(1, parents_kind.health), 1, largest_amount));
  float travelled = parent.travelled / route.length(parents_kind.flies) * route.length(kind.flies);
  for (int made = 0; made < brood.count && world.brood.size() < world.most_enemies; ++made) {
    world.brood.push_back({.kind = brood.kind,
                           .travelled = std::max(0.0F, travelled),
                           .health = health,
                           .full_health = health,
                           .route = parent.route,
                           .shield = kind.shield,
                           .was_sent = parent.was_sent});
    travelled -= brood_spacing;
  }
}

void settle_enemies(World& world) {
  std::erase_if(world.enemies, [](const Enemy& enemy) { return enemy.health == 0; });
  for (const Enemy& enemy : world.brood) {
    if (world.enemies.size() < world.most_enemies)
      world.enemies.emplace_back(enemy).id = EnemyId{++world.enemies_made};
  }
  world.brood.clear();
}

}  // namespace parlor::towers
