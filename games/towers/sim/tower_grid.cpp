#include "towers/sim/tower_grid.hpp"

namespace parlor::towers {

void TowerGrid::gather(const Scenario& scenario, Scene& scene) {
  std::vector<Tower>& towers = scene.towers;
  cells_ = {scenario.map.tiles().width(), scenario.map.tiles().height()};
  for (std::size_t place = 0; place < towers.size(); ++place) {
    cells_[towers[place].tile].standing = place;
    towers[place].boost = {};
  }
  const auto total = [](const Boost& boost) { return boost.damage + boost.rate; };
  for (std::size_t place = 0; place < towers.size(); ++place) {
    const TowerLevel& stats = stats_of(scenario, towers[place]);
    if (stats.bounty == 0 && !stats.boost.exists()) continue;
    tiles_near(centre_of(towers[place].tile), range_of(scenario, scene, towers[place]), [&](TilePos tile) {
      auto& [standing, booster, payer] = cells_[tile];
      if (stats.bounty > (payer ? stats_of(scenario, towers[*payer]).bounty : 0)) payer = place;
      if (!standing || *standing == place || !stats_of(scenario, towers[*standing]).attack.exists()) return;
      if (total(stats.boost) > (booster ? total(stats_of(scenario, towers[*booster]).boost) : 0))
        booster = place;
      Boost& boost = towers[*standing].boost;
      boost = {std::max(boost.damage, stats.boost.damage), std::max(boost.range, stats.boost.range),
               std::max(boost.rate, stats.boost.rate)};
    });
  }
}

}  // namespace parlor::towers
