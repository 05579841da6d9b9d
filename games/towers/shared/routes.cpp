// A depth-first search from each open end at an edge lists every walk that uses no tile twice. The walks that
// reach the castle become routes, the shortest first, unless one would meet an earlier route head-on. So each
// stretch of road is one-way, and enemies split at a fork without doubling back.

#include "towers/shared/routes.hpp"

#include <algorithm>
#include <utility>

namespace parlor::towers {

namespace {

/// A maze of forks has exponentially many walks, so the search gives up beyond these.
constexpr int most_search_steps = 200'000;
constexpr std::size_t most_walks = 256;

/// All that can be reached from one open end at an edge.
struct Approach {
  std::vector<Route> complete;
  std::optional<TilePos> broken_at;
  Route longest_broken;
};

class Search {
 public:
  explicit Search(const Grid<Tile>& tiles) : tiles_(tiles), used_(tiles.width(), tiles.height()) {}

  [[nodiscard]] bool gave_up() const { return steps_ > most_search_steps || walks_ > most_walks; }

  Approach from(TilePos entrance, TilePos side) {
    Approach approach;
    walk_ = {.outside = entrance + side};
    enter(entrance, side);
    while (!stack_.empty() && !gave_up()) {
      ++steps_;
      Visit& visit = stack_.back();
      if (visit.tried == compass.size()) {
        leave();
      } else if (const TilePos onward = compass[visit.tried++];
                 connects(tiles_[walk_.tiles.back()], visit.from, onward)) {
        go(onward, approach);
      }
    }
    return approach;
  }

 private:
  struct Visit {
    TilePos from;
    std::size_t tried = 0;
  };

  /// A crossing can be used once in each direction.
  [[nodiscard]] Sides lanes(TilePos tile, TilePos from) const {
    return tiles_[tile] == Tile::crossing ? bit_of(from) | bit_of(opposite(from)) : openings(tiles_[tile]);
  }

  void enter(TilePos tile, TilePos from) {
    used_[tile] |= lanes(tile, from);
    walk_.tiles.push_back(tile);
    stack_.push_back({from});
  }

  void leave() {
    used_[walk_.tiles.back()] &= ~lanes(walk_.tiles.back(), stack_.back().from);
    walk_.tiles.pop_back();
    stack_.pop_back();
  }

  void go(TilePos onward, Approach& approach) {
    const TilePos next = walk_.tiles.back() + onward;
    const bool inside = tiles_.contains(next);
    if (inside && tiles_[next] == Tile::castle) {
      ++walks_;
      approach.complete.emplace_back(walk_).tiles.push_back(next);
    } else if (inside && opens_to(tiles_[next], opposite(onward))) {
      if ((used_[next] & bit_of(opposite(onward))) == 0) enter(next, opposite(onward));
    } else {
      // Leaving the board is no fault if there is a way to the castle too: that end is another entrance.
      if (inside && !approach.broken_at) approach.broken_at = next;
      if (walk_.tiles.size() > approach.longest_broken.tiles.size()) approach.longest_broken = walk_;
    }
  }

  const Grid<Tile>& tiles_;
  Grid<Sides> used_;
  Route walk_;
  std::vector<Visit> stack_;
  int steps_ = 0;
  std::size_t walks_ = 0;
};

std::optional<TilePos> outermost_road(const Grid<Tile>& tiles) {
  const auto depth = [&](TilePos tile) {
    return std::min({tile.x, tile.y, tiles.width() - 1 - tile.x, tiles.height() - 1 - tile.y});
  };
  std::optional<TilePos> outermost;
  for (const TilePos tile : tiles.bounds()) {
    if (is_road(tiles[tile]) && (!outermost || depth(tile) < depth(*outermost))) outermost = tile;
  }
  return outermost;
}

std::size_t tile_count(const Route& route) { return route.tiles.size(); }

std::vector<Route> one_way_routes(const Grid<Tile>& tiles, const std::vector<Approach>& approaches) {
  std::vector<Route> routes;
  std::vector<Route> detours;
  for (const Approach& approach : approaches) {
    if (approach.complete.empty()) continue;
    const auto shortest = std::ranges::min_element(approach.complete, {}, tile_count);
    const std::size_t entrance = routes.size();
    for (const Route& route : approach.complete)
      (&route == &*shortest ? routes : detours).emplace_back(route).entrance = entrance;
  }
  Grid<Sides> exits(tiles.width(), tiles.height());
  const auto claim = [&](const Route& route) {
    for (std::size_t at = 1; at < route.tiles.size(); ++at)
      exits[route.tiles[at - 1]] |= bit_of(route.tiles[at] - route.tiles[at - 1]);
  };
  const auto is_head_on = [&](TilePos here, TilePos next) {
    return (exits[next] & bit_of(here - next)) != 0;
  };
  std::ranges::for_each(routes, claim);
  std::ranges::stable_sort(detours, {}, tile_count);
  for (Route& route : detours) {
    if (std::ranges::adjacent_find(route.tiles, is_head_on) == route.tiles.end())
      claim(routes.emplace_back(std::move(route)));
  }
  std::ranges::stable_sort(routes, {}, &Route::entrance);
  return routes;
}

}  // namespace

float Route::length(bool flying) const {
  return flying ? distance(gate(), centre_of(tiles.back()))
                : (static_cast<float>(tiles.size()) - 0.5F) * tile_px;
}

Vec2 Route::point_at(float travelled, bool flying) const {
  const float whole = length(flying);
  if (travelled >= whole) return centre_of(tiles.back());
  if (flying) return lerp(gate(), centre_of(tiles.back()), travelled / whole);
  const float from_outside = travelled + tile_px / 2.0F;
  const int leg = std::min(static_cast<int>(from_outside) / tile_px, static_cast<int>(tiles.size()) - 1);
  const Vec2 from = centre_of(leg == 0 ? outside : tiles[leg - 1]);
  const Vec2 heading = (centre_of(tiles[leg]) - from) / tile_px;
  return from + heading * (from_outside - static_cast<float>(leg * tile_px));
}

Roads find_routes(const Grid<Tile>& tiles) {
  Roads too_many{.faults = {{Fault::Kind::too_many_routes, {}, std::to_string(most_routes)}}};
  Search search(tiles);
  std::vector<Approach> approaches;
  for (const TilePos tile : tiles.bounds()) {
    for (const TilePos side : compass) {
      if (!opens_to(tiles[tile], side) || tiles.contains(tile + side)) continue;
      approaches.push_back(search.from(tile, side));
      if (search.gave_up()) return too_many;
    }
  }
  if (approaches.empty()) return {.faults = {{Fault::Kind::no_entrance, outermost_road(tiles)}}};

  Roads roads{.routes = one_way_routes(tiles, approaches)};
  if (roads.routes.size() > most_routes) return too_many;
  if (roads.routes.empty()) {
    // Of several ways in, the one that gets furthest is the one that was meant.
    const Approach& best = *std::ranges::max_element(
        approaches, {}, [](const Approach& one) { return one.longest_broken.tiles.size(); });
    if (best.longest_broken.tiles.empty())
      return {.faults = {{Fault::Kind::broken_road, outermost_road(tiles)}}};
    return {{best.longest_broken},
            {{Fault::Kind::broken_road, best.broken_at.value_or(best.longest_broken.tiles.back())}}};
  }
  // Another way in is only scenery, unless it runs into a route: then enemies were meant to take it.
  for (const Approach& approach : approaches) {
    if (!approach.broken_at || std::ranges::count(roads.faults, approach.broken_at, &Fault::tile) > 0)
      continue;
    const auto is_met = [&](const Route& route) {
      return std::ranges::count(route.tiles, *approach.broken_at) > 0;
    };
    if (!approach.complete.empty() || std::ranges::any_of(roads.routes, is_met))
      roads.faults.push_back({Fault::Kind::broken_road, approach.broken_at});
  }
  return roads;
}

}  // namespace parlor::towers
