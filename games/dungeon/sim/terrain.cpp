// Fire and gas are cellular automata with no chance in them, so the next turn's danger can be shown exactly.
// Fire moves one cell a turn over ground that burns, and through a whole cloud of gas at once. Gas thins each
// turn, and least in the cell that is downwind, so a cloud drifts as it fades.

#include "dungeon/sim/terrain.hpp"

namespace parlor::dungeon {

namespace {

constexpr int thinning_downwind = 1;
constexpr int thinning_in_place = 2;
constexpr int thinning_sideways = 3;
constexpr int conduction_range = 4;

std::vector<CellAmount> next_fire(const Terrain& terrain, CellSet& burning) {
  std::vector<CellAmount> fire;
  std::vector<TilePos> flashing;
  const auto light = [&](TilePos cell, int turns) {
    const bool has_gas = terrain.gas[cell] > 0;
    if ((turns == 0 && !has_gas) || !burning.add(cell)) return;
    fire.push_back({cell, std::max(turns, 1)});
    if (has_gas) flashing.push_back(cell);
  };
  for (const TilePos cell : terrain.fire.cells()) light(cell, terrain.fire[cell] - 1);
  for (const TilePos cell : terrain.fire.cells()) {
    for (const TilePos next : beside(cell)) light(next, burn_time(terrain[next]));
  }
  while (!flashing.empty()) {
    const TilePos cell = flashing.back();
    flashing.pop_back();
    for (const TilePos next : beside(cell)) {
      if (terrain.gas[next] > 0) light(next, burn_time(terrain[next]));
    }
  }
  return fire;
}

int next_thickness(const Field& gas, TilePos cell, Facing draught) {
  int thickness = gas[cell] - thinning_in_place;
  for (const Facing facing : facings) {
    const int loss = facing == draught ? thinning_downwind : thinning_sideways;
    thickness = std::max(thickness, gas[cell - ahead(facing)] - loss);
  }
  return thickness;
}

}  // namespace

void Field::raise(TilePos cell, int amount) {
  if (!amounts_.contains(cell) || amount <= amounts_[cell]) return;
  if (amounts_[cell] == 0) cells_.push_back(cell);
  amounts_[cell] = static_cast<std::uint8_t>(std::min(amount, most));
}

void Field::remove(TilePos cell) {
  if ((*this)[cell] == 0) return;
  amounts_[cell] = 0;
  std::erase(cells_, cell);
}

void Field::assign(const std::vector<CellAmount>& all) {
  for (const TilePos cell : cells_) amounts_[cell] = 0;
  cells_.clear();
  for (const auto& [cell, amount] : all) raise(cell, amount);
}

Spread forecast(const Terrain& terrain, const CellSet& clear, Facing draught) {
  if (terrain.fire.cells().empty() && terrain.gas.cells().empty()) return {};
  CellSet burning(clear.bounds());
  Spread spread{.fire = next_fire(terrain, burning)};
  CellSet settled = burning;
  const auto fill = [&](TilePos cell) {
    if (!clear.has(cell) || !settled.add(cell)) return;
    if (const int thickness = next_thickness(terrain.gas, cell, draught); thickness > 0)
      spread.gas.push_back({cell, thickness});
  };
  for (const TilePos cell : terrain.gas.cells()) {
    if (burning.has(cell)) continue;
    fill(cell);
    for (const TilePos next : beside(cell)) fill(next);
  }
  return spread;
}

std::vector<TilePos> water_around(const Terrain& terrain, TilePos struck) {
  std::vector<TilePos> cells;
  if (terrain[struck] == Ground::water) cells.push_back(struck);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    for (const TilePos next : beside(cells[at])) {
      if (terrain[next] == Ground::water && within(struck, next, conduction_range) &&
          std::ranges::count(cells, next) == 0)
        cells.push_back(next);
    }
  }
  return cells;
}

}  // namespace parlor::dungeon
