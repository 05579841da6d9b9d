#include "royale/shared/building.hpp"

#include <algorithm>

namespace parlor::royale {

namespace {

Grid<char> turned(Grid<char> letters, int turns) {
  for (; turns > 0; --turns) {
    Grid<char> next(letters.height(), letters.width());
    for (const TilePos tile : letters.bounds()) next[{letters.height() - 1 - tile.y, tile.x}] = letters[tile];
    letters = std::move(next);
  }
  return letters;
}

/// The outward direction of the side of the plan that the tile is on.
TilePos way_out(const TileRect& bounds, TilePos tile) {
  if (tile.x == bounds.min.x || tile.x == bounds.max.x) return {tile.x == bounds.min.x ? -1 : 1, 0};
  return {0, tile.y == bounds.min.y ? -1 : 1};
}

Vec2 as_vector(TilePos tile) { return {static_cast<float>(tile.x), static_cast<float>(tile.y)}; }

}  // namespace

bool is_valid_plan(const Grid<char>& plan) {
  if (std::min(plan.width(), plan.height()) < 3 || std::max(plan.width(), plan.height()) > plan::longest_side)
    return false;
  const auto is_wall = [&](TilePos tile) { return plan.contains(tile) && plan[tile] == plan::wall; };
  const auto is_floor = [&](TilePos tile) { return plan[tile] == plan::floor || plan[tile] == plan::loot; };
  int entrances = 0;
  int furniture = 0;
  for (const TilePos tile : plan.bounds()) {
    if (is_wall(tile)) continue;
    const char letter = plan[tile];
    if (plan.bounds().grown(-1).contains(tile)) {
      if (!is_floor(tile) && (!plan::is_furniture(letter) || ++furniture > plan::most_furniture))
        return false;
      continue;
    }
    const TilePos out = way_out(plan.bounds(), tile);
    const TilePos along{out.y, out.x};
    if (!is_wall(tile + along) || !is_wall(tile - along) || is_wall(tile - out)) return false;
    if (letter == plan::window) continue;
    if ((letter != plan::door && letter != plan::gap) || !is_floor(tile - out)) return false;
    ++entrances;
  }
  return entrances > 0;
}

TileRect plot_of(const Site& site, const Rules& rules) {
  const TilePos last = rules[site.kind].plan.bounds().max;
  return {site.corner, site.corner + (site.turns % 2 == 0 ? last : TilePos{last.y, last.x})};
}

Building::Building(const Site& where, const Rules& rules) : site(where), plot(plot_of(where, rules)) {
  const float half_wall = rules.map.building_wall / 2;
  const auto centre_of = [&](TilePos tile) { return (as_vector(tile) + Vec2{0.5F, 0.5F}) * rules.map.tile; };
  const auto box_of = [&](const TileRect& run) {
    return Box{centre_of(run.min), centre_of(run.max)}.grown(half_wall);
  };
  roof = box_of(plot);

  const Grid<char> letters = turned(rules[site.kind].plan, site.turns);
  Grid<bool> solid(letters.width(), letters.height());
  for (const TilePos local : letters.bounds()) {
    const TilePos tile = site.corner + local;
    const char letter = letters[local];
    solid[local] = letter == plan::wall;
    if (letter == plan::loot) loot_spots.push_back(centre_of(tile));
    const auto piece = std::ranges::find(rules.obstacles, letter, &ObstacleKind::letter);
    if (plan::is_furniture(letter) && piece != rules.obstacles.end())
      furniture.push_back({tile, static_cast<ObstacleKindId>(piece - rules.obstacles.begin())});
    if (solid[local] || plot.grown(-1).contains(tile)) continue;
    const Vec2 out = as_vector(way_out(plot, tile));
    const float half_gap = rules.map.tile - half_wall;
    const Vec2 half = out.x == 0 ? Vec2{half_gap, half_wall} : Vec2{half_wall, half_gap};
    const Vec2 face = centre_of(tile) + out * half_wall;
    const Vec2 aside = perpendicular(out) * half_gap;
    openings.push_back({tile, Box::around(centre_of(tile), half), out, {face + aside, face - aside}, letter});
  }
  for (const TileRect& run : wall_runs(solid))
    walls.push_back(box_of({site.corner + run.min, site.corner + run.max}));
  for (const Opening& opening : openings) solid[opening.tile - site.corner] = opening.letter == plan::window;
  for (const TileRect& run : wall_runs(solid)) {
    wall_tiles.push_back({site.corner + run.min, site.corner + run.max});
    barriers.push_back(box_of(wall_tiles.back()));
  }
}

std::vector<TileRect> wall_runs(const Grid<bool>& walls) {
  const auto wall = [&](TilePos tile) { return walls.contains(tile) && walls[tile]; };
  const auto run_from = [&](TilePos first, TilePos step) {
    TilePos last = first;
    while (wall(last + step)) last = last + step;
    return TileRect{first, last};
  };
  constexpr TilePos right{1, 0};
  constexpr TilePos down{0, 1};
  std::vector<TileRect> runs;
  for (const TilePos tile : walls.bounds()) {
    if (!wall(tile)) continue;
    const bool in_row = wall(tile - right) || wall(tile + right);
    if (in_row && !wall(tile - right)) runs.push_back(run_from(tile, right));
    if (!wall(tile - down) && (wall(tile + down) || !in_row)) runs.push_back(run_from(tile, down));
  }
  return runs;
}

}  // namespace parlor::royale
