// A greedy planner, which knows no tower by name. For each kind of enemy in the coming waves, the danger is
// the health that is coming over the damage that the towers can do to it. It buys whatever lowers the sum of
// the squared dangers most for each coin, which leads it to strengthen its weakest defence first.

#include "towers/bots/bot.hpp"

#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

constexpr float sample_px = 20;
constexpr int waves_foreseen = 2;
/// What slowing is worth, as damage a step for each percent.
constexpr float worth_of_slow = 0.03F;
/// Keeps the danger finite where there is no defence at all.
constexpr float least_defence = 0.25F;

float real(int whole) { return static_cast<float>(whole); }

}  // namespace

Bot::Bot(const Scenario& scenario, IncomePlan income_plan, std::string only)
    : scenario_(&scenario), income_plan_(income_plan), only_(std::move(only)) {}

const Grid<Bot::Cover>& Bot::cover_within(float range) {
  const Map& map = scenario_->map;
  if (const auto known = covers_.find(range); known != covers_.end()) return known->second;
  Grid<Cover> cover(map.tiles().width(), map.tiles().height());
  for (const bool flying : {false, true}) {
    for (int sample = 0; real(sample) * sample_px < map.length(flying); ++sample) {
      const Vec2 point = map.point_at(real(sample) * sample_px, flying);
      const Box reach{point - Vec2{range, range}, point + Vec2{range, range}};
      for (const TilePos tile : TileRect::touching(reach, tile_px).clipped_to(cover.bounds())) {
        if (within(centre_of(tile), point, range)) (flying ? cover[tile].sky : cover[tile].road) += sample_px;
      }
    }
  }
  return covers_.emplace(range, std::move(cover)).first->second;
}

float Bot::damage_to(const Threat& threat, const Tower& tower) {
  const TowerLevel& stats = stats_of(*scenario_, tower);
  if (stats.damage == 0 || (threat.kind->flies && !(*scenario_)[tower.kind].hits_fliers)) return 0;
  const Cover cover = cover_within(stats.range)[tower.tile];
  const float covered = threat.kind->flies ? cover.sky : cover.road;
  if (covered == 0) return 0;
  const float hit = std::min(real(std::max(1, stats.damage - threat.kind->armour)), threat.health);
  const float caught = std::min(threat.count, 1 + stats.splash / threat.spacing);
  const float column = std::min(threat.count * threat.spacing, 2 * covered);
  const float steps = (covered + column) / threat.kind->speed;
  return (hit * caught / real(stats.reload) + real(stats.slow) * worth_of_slow) * steps;
}

std::vector<Bot::Threat> Bot::threats(const Scene& scene) {
  std::vector<Threat> found;
  const int first = std::max(0, scene.waves_begun - 1);
  for (int wave = first; wave <= first + waves_foreseen && scenario_->has_wave(wave); ++wave) {
    for (const Group& group : scenario_->wave(wave).groups) {
      const EnemyKindId id = group.kind.value_or(EnemyKindId{});
      const EnemyKind& kind = (*scenario_)[id];
      Threat threat{.kind = &kind,
                    .health = real(health_in_wave(*scenario_, scene, id, wave)),
                    .count = real(group.count),
                    .spacing = real(group.gap) * kind.speed};
      for (const Tower& tower : scene.towers) threat.met_by += damage_to(threat, tower);
      found.push_back(threat);
    }
  }
  return found;
}

std::vector<TilePos> Bot::free_tiles(const Scene& scene) const {
  Grid<Tile> tiles = scenario_->map.tiles();
  for (const Tower& tower : scene.towers) tiles[tower.tile] = Tile::rock;
  std::vector<TilePos> found;
  for (const TilePos tile : tiles.bounds()) {
    if (tiles[tile] == Tile::grass) found.push_back(tile);
  }
  return found;
}

std::optional<Order> Bot::plan_income(const Scene& scene) {
  int mines = 0;
  int guards = 0;
  for (const Tower& tower : scene.towers)
    (stats_of(*scenario_, tower).income > 0 ? mines : guards) += tower.level + 1;
  if (mines >= income_plan_.mines || guards < (mines + 1) * income_plan_.guards_per_mine) return std::nullopt;

  const auto& kinds = scenario_->towers;
  const auto mine = std::ranges::max_element(kinds, {}, [](const TowerKind& kind) {
    return real(kind.levels[0].income) / real(kind.levels[0].price);
  });
  const std::vector<TilePos> tiles = free_tiles(scene);
  if (mine->levels[0].income == 0 || tiles.empty()) return std::nullopt;
  const Grid<Cover>& cover = cover_within(2 * tile_px);
  const TilePos quietest =
      std::ranges::min(tiles, {}, [&](TilePos tile) { return cover[tile].road + cover[tile].sky; });
  return Order{Order::Kind::build, quietest, static_cast<std::size_t>(mine - kinds.begin())};
}

std::optional<Order> Bot::plan_defence(const Scene& scene) {
  const std::vector<Threat> coming = threats(scene);
  std::optional<Order> best;
  float best_value = 0;
  const auto weigh = [&](const Order& order, const Tower& after, const Tower* before) {
    float danger_removed = 0;
    for (const Threat& threat : coming) {
      const float health = threat.health * threat.count;
      const float gain = damage_to(threat, after) - (before != nullptr ? damage_to(threat, *before) : 0);
      const float now = health / (threat.met_by + least_defence * health);
      const float then = health / (threat.met_by + gain + least_defence * health);
      danger_removed += now * now - then * then;
    }
    const float value = danger_removed / real(stats_of(*scenario_, after).price);
    if (value <= best_value) return;
    best_value = value;
    best = order;
  };

  const std::vector<TilePos> tiles = free_tiles(scene);
  for (std::size_t kind = 0; kind < scenario_->towers.size(); ++kind) {
    if (!only_.empty() && scenario_->towers[kind].id != only_) continue;
    for (const TilePos tile : tiles)
      weigh({Order::Kind::build, tile, kind}, {.tile = tile, .kind = static_cast<TowerKindId>(kind)},
            nullptr);
  }
  for (const Tower& tower : scene.towers) {
    Tower better = tower;
    if (++better.level < std::ssize((*scenario_)[tower.kind].levels))
      weigh({Order::Kind::upgrade, tower.tile}, better, &tower);
  }
  return best;
}

std::optional<Order> Bot::next_order(const Scene& scene) {
  const auto income = plan_income(scene);
  return income ? income : plan_defence(scene);
}

}  // namespace parlor::towers
