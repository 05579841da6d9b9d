// A greedy planner. For each group in the coming waves, the danger is the health that is coming over the
// damage that the towers can do to it. It buys whatever lowers the sum of the squared dangers most for each
// coin, which leads it to strengthen its weakest defence first.

#include "towers/bots/builder.hpp"

#include <utility>

namespace parlor::towers {

namespace {

/// These bound what a plan costs on a large map.
constexpr std::size_t most_tiles_weighed = 48;
constexpr std::size_t most_upgrades_weighed = 64;
constexpr std::size_t most_neighbours_weighed = 12;
constexpr float usual_range = 2 * tile_px;
/// A plan that guards its mines buys none while the danger is above this.
constexpr float danger_for_mines = 3.0F;
/// For a bot with a seed: the most by which it misjudges a choice.
constexpr float whim = 0.12F;

float per_coin(float worth, const TowerLevel& level) { return worth / static_cast<float>(level.price); }

Boost strongest_of(const Boost& one, const Boost& other) {
  return {std::max(one.damage, other.damage), std::max(one.range, other.range),
          std::max(one.rate, other.rate)};
}

}  // namespace

TowerPlanner::TowerPlanner(const Scenario& scenario, std::shared_ptr<Coverage> coverage, BuildPlan plan)
    : scenario_(&scenario),
      coverage_(std::move(coverage)),
      plan_(std::move(plan)),
      random_(plan_.seed.value_or(0)) {}

const Cover& TowerPlanner::cover_of(const Scene& scene, const Tower& tower) {
  // Soldiers stay at the nearest road.
  const bool has_soldiers = stats_of(*scenario_, tower).soldiers > 0;
  return coverage_->within_range(tower.tile,
                                 has_soldiers ? tile_px + 10 : range_of(*scenario_, scene, tower));
}

std::vector<TilePos> TowerPlanner::free_tiles(const Scene& scene) const {
  Grid<Tile> tiles = scenario_->map.tiles();
  for (const Tower& tower : scene.towers) tiles[tower.tile] = Tile::rock;
  std::vector<TilePos> found;
  for (const TilePos tile : tiles.bounds()) {
    if (is_buildable(tiles[tile])) found.push_back(tile);
  }
  return found;
}

/// Row by row, so that ties go the same way however many there are.
std::vector<TilePos> TowerPlanner::best_tiles(const Scene& scene) {
  std::vector<std::pair<float, TilePos>> ranked;
  for (const TilePos tile : free_tiles(scene))
    ranked.emplace_back(coverage_->within_range(tile, usual_range).total(), tile);
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  ranked.resize(std::min(ranked.size(), most_tiles_weighed));
  std::vector<TilePos> tiles;
  tiles.reserve(ranked.size());
  for (const auto& entry : ranked) tiles.push_back(entry.second);
  std::ranges::sort(tiles, {}, [](TilePos tile) { return std::pair(tile.y, tile.x); });
  return tiles;
}

/// Of two branches, the one that earns more in the coming waves.
std::optional<Order> TowerPlanner::upgrade_mine(const Scene& scene, const Tower& mine) {
  const TowerKind& kind = (*scenario_)[mine.kind];
  const std::vector<int> next = kind.levels_after(mine.level);
  float kills = 0;
  float pays = 0;
  for (const Threat& threat : coming_threats(*scenario_, scene)) {
    kills += threat.count;
    pays +=
        threat.count * threat.spacing / threat.kind->speed / static_cast<float>(scenario_->terms.pay_every);
  }
  std::optional<Order> best;
  float best_value = 0;
  for (std::size_t choice = 0; choice < next.size(); ++choice) {
    const TowerLevel& level = kind.levels[next[choice]];
    const float earned =
        static_cast<float>(level.income) * pays + static_cast<float>(level.bounty) * kills / 2;
    if (per_coin(earned, level) <= best_value || (!level.branch.empty() && level.branch == plan_.without))
      continue;
    best_value = per_coin(earned, level);
    best = Order{Order::Kind::upgrade, mine.tile, choice};
  }
  return best;
}

std::optional<Order> TowerPlanner::plan_income(const Scene& scene) {
  int mines = 0;
  int guards = 0;
  for (const Tower& tower : scene.towers) {
    (stats_of(*scenario_, tower).income > 0 ? mines : guards) +=
        std::min(tower.level, (*scenario_)[tower.kind].plain_levels()) + 1;
  }
  if (mines >= plan_.income.mines || guards < (mines + 1) * plan_.income.guards_per_mine) return std::nullopt;
  for (const Tower& tower : scene.towers) {
    if (stats_of(*scenario_, tower).income == 0) continue;
    if (const auto order = upgrade_mine(scene, tower)) return order;
  }

  const auto& kinds = scenario_->towers;
  const auto mine = std::ranges::max_element(kinds, {}, [](const TowerKind& kind) {
    return per_coin(static_cast<float>(kind.levels[0].income), kind.levels[0]);
  });
  const std::vector<TilePos> tiles = free_tiles(scene);
  if (mine->levels[0].income == 0 || tiles.empty()) return std::nullopt;
  // It leaves the best ground to the other towers, but stays near them if it may come to pay for their kills.
  const TowerLevel& collector = std::ranges::max(mine->levels, {}, &TowerLevel::bounty);
  const auto cost = [&](TilePos tile) {
    const auto is_near = [&](const Tower& tower) {
      return collector.bounty > 0 &&
             within(centre_of(tower.tile), centre_of(tile), collector.range - tile_px);
    };
    return std::pair(-std::ranges::count_if(scene.towers, is_near),
                     coverage_->within_range(tile, usual_range).total());
  };
  return Order{Order::Kind::build, std::ranges::min(tiles, {}, cost),
               static_cast<std::size_t>(mine - kinds.begin())};
}

void TowerPlanner::add_change(const Scene& scene, const Tower& after, const Tower* before) {
  const Cover& cover = cover_of(scene, after);
  const Cover& old_cover = before != nullptr ? cover_of(scene, *before) : cover;
  for (std::size_t place = 0; place < threats_.size(); ++place) {
    const Threat& threat = threats_[place];
    const Defence lost =
        before != nullptr ? defence_against(*scenario_, threat, *before, old_cover) : Defence{};
    gains_[place] = gains_[place] + (defence_against(*scenario_, threat, after, cover) - lost);
  }
}

float TowerPlanner::danger_removed(const Scene& scene, const Tower& after, const Tower* before) {
  gains_.assign(threats_.size(), {});
  add_change(scene, after, before);
  if (const Boost& boost = stats_of(*scenario_, after).boost; boost.exists()) {
    const float range = range_of(*scenario_, scene, after);
    std::size_t weighed = 0;
    for (const Tower& neighbour : scene.towers) {
      if (&neighbour == before || !stats_of(*scenario_, neighbour).attack.exists() ||
          !within(centre_of(neighbour.tile), centre_of(after.tile), range) ||
          ++weighed > most_neighbours_weighed)
        continue;
      Tower boosted = neighbour;
      boosted.boost = strongest_of(neighbour.boost, boost);
      add_change(scene, boosted, &neighbour);
    }
  }
  float removed = 0;
  for (std::size_t place = 0; place < threats_.size(); ++place)
    removed += threats_[place].urgency * (threats_[place].danger() - threats_[place].danger(gains_[place]));
  return removed;
}

std::optional<Order> TowerPlanner::plan_defence(const Scene& scene) {
  threats_ = coming_threats(*scenario_, scene);
  for (const Tower& tower : scene.towers) {
    const Cover& cover = cover_of(scene, tower);
    for (Threat& threat : threats_)
      threat.met_by = threat.met_by + defence_against(*scenario_, threat, tower, cover);
  }
  danger_ = 0;
  for (const Threat& threat : threats_) danger_ = std::max(danger_, threat.urgency * threat.danger());

  std::optional<Order> best;
  float best_value = 0;
  const auto weigh = [&](const Order& order, const Tower& after, const Tower* before) {
    float value = per_coin(danger_removed(scene, after, before), stats_of(*scenario_, after));
    if (plan_.seed) value *= random_.between(1 - whim, 1 + whim);
    if (value <= best_value) return;
    best_value = value;
    best = order;
  };

  const auto tiles = scene.towers.size() < plan_.most_towers ? best_tiles(scene) : std::vector<TilePos>();
  for (std::size_t kind = 0; kind < scenario_->towers.size(); ++kind) {
    if (!plan_.only.empty() && scenario_->towers[kind].id != plan_.only) continue;
    for (const TilePos tile : tiles)
      weigh({Order::Kind::build, tile, kind}, {.tile = tile, .kind = static_cast<TowerKindId>(kind)},
            nullptr);
  }
  std::size_t weighed = 0;
  for (const Tower& tower : scene.towers) {
    const std::vector<int> next = (*scenario_)[tower.kind].levels_after(tower.level);
    for (std::size_t choice = 0; choice < next.size() && weighed < most_upgrades_weighed;
         ++choice, ++weighed) {
      Tower better = tower;
      better.level = next[choice];
      if (plan_.without.empty() || stats_of(*scenario_, better).branch != plan_.without)
        weigh({Order::Kind::upgrade, tower.tile, choice}, better, &tower);
    }
  }
  return best;
}

std::optional<Order> TowerPlanner::next_order(const Scene& scene) {
  const auto defence = plan_defence(scene);
  const bool can_wait = plan_.income.guards_per_mine == 0 || !defence || danger_ < danger_for_mines;
  const auto income = can_wait ? plan_income(scene) : std::nullopt;
  return income ? income : defence;
}

}  // namespace parlor::towers
