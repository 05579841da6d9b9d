// The island. Its coast is a rounded square with three waves laid over it. Its places stand in an outer and
// an inner ring, each with its land's landmark. Roads join the neighbours in a ring, and the rings to each
// other: each is an A* path, pulled straight and then rounded off (Chaikin's corner cutting).

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/path_finder.hpp"
#include "royale/shared/position.hpp"
#include "royale/sim/landscape_builder.hpp"
#include "royale/sim/maze.hpp"

namespace parlor::royale {

namespace {

constexpr int coast_points = 144;
constexpr std::size_t usual_most_places = 12;

/// Bays round the coast: how many, and how deep as a share of the island's radius.
struct Wave {
  int count;
  float depth;
};
constexpr std::array<Wave, 3> waves{{{3, 0.07F}, {7, 0.055F}, {16, 0.022F}}};

Course rounded_off(const Course& road) {
  Course smooth{road.front()};
  for (std::size_t i = 1; i < road.size(); ++i) {
    for (const float share : {0.25F, 0.75F}) smooth.push_back(as_seen(lerp(road[i - 1], road[i], share)));
  }
  smooth.push_back(road.back());
  return smooth;
}

}  // namespace

class IslandBuilder : public LandscapeBuilder {
 public:
  using LandscapeBuilder::LandscapeBuilder;

  Landscape shape(Random ruins) && {
    draw_coast();
    ring_places();
    thin_walls(ruins);
    flood_sea();
    run_rivers();
    for (const Place& place : land_.places) gates_.push_back(raise_landmark(place));
    for (const Place& place : land_.places) {
      for (int lakes = rules_[place.land].lakes; lakes > 0; --lakes) dig_lake(place);
    }
    lay_roads();
    build_bridges();
    for (const TilePos gate : gates_) {
      reserve({gate, gate});
      if (land_.beacons.size() < max_beacons) land_.beacons.push_back(as_seen(centre_of(gate)));
    }
    for (const Place& place : land_.places) settle(place);
    remove_lone_tiles(land_.walls);
    return std::move(land_);
  }

 private:
  [[nodiscard]] Vec2 middle() const { return Vec2{width(), width()} / 2; }

  void reserve(const TileRect& area) {
    reserved_.fill(area, true);
    land_.walls.fill(area.grown(2), false);
  }

  [[nodiscard]] Vec2 coast_toward(Angle bearing) const {
    const Vec2 way = bearing.direction();
    const Vec2 squared{way.x * way.x, way.y * way.y};
    float radius = (width() / 2 - std::min(5 * tile_, width() / 16)) / std::sqrt(length(squared));
    for (std::size_t i = 0; i < waves.size(); ++i) {
      const Angle turn = phases_[i] + Angle::from_units(bearing.units * waves[i].count);
      radius *= 1 - waves[i].depth * (1 + turn.direction().y) / 2;
    }
    return middle() + way * radius;
  }

  void draw_coast() {
    for (Angle& phase : phases_) phase = random_.angle();
    for (int i = 0; i < coast_points; ++i)
      land_.coast.push_back(as_seen(coast_toward(Angle::from_units(i * Angle::full_turn / coast_points))));
  }

  void flood_sea() {
    for (int y = 0; y < side_; ++y) {
      const std::vector<float> shores = land_.shores_at(centre_of({0, y}).y);
      for (int x = 0; x < side_; ++x) {
        if (!inside_.contains({x, y}) || !Landscape::is_ashore(shores, centre_of({x, y}).x))
          reserve({{x, y}, {x, y}});
      }
    }
  }

  /// Where all the lands fit, they come in the order of the rules: clockwise from the north, the outer ring
  /// first.
  void ring_places() {
    const std::vector<LandId>& lands = rules_.map.lands;
    const auto room =
        static_cast<std::size_t>(side_ * side_ / (rules_.map.place_size * rules_.map.place_size));
    const std::size_t count = std::clamp<std::size_t>(room, 1, std::max(usual_most_places, lands.size()));
    outer_count_ = count < 7 ? count : count - count / 3;
    std::vector<LandId> deck = lands;
    if (count < lands.size()) random_.shuffle(deck);
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_outer = i < outer_count_;
      const float share =
          is_outer ? static_cast<float>(i) / static_cast<float>(outer_count_)
                   : (static_cast<float>(i - outer_count_) + 0.5F) / static_cast<float>(count - outer_count_);
      const float out = count == 1 ? 0 : !is_outer ? 0.32F : count < 7 ? 0.5F : 0.73F;
      const LandId land = deck[i % deck.size()];
      const auto earlier = static_cast<std::size_t>(std::ranges::count(land_.places, land, &Place::land));
      const std::vector<std::string>& names = rules_[land].names;
      land_.places.push_back({earlier < names.size() ? names[earlier] : "", land,
                              as_seen(lerp(middle(), coast_toward(Angle::degrees(360 * share - 90)), out))});
    }
  }

  [[nodiscard]] Site site_around(BuildingKindId kind, Vec2 centre) const {
    const TilePos last = rules_[kind].plan.bounds().max;
    const TilePos corner = tile_at(centre, tile_) - TilePos{last.x / 2, last.y / 2};
    const auto on_map = [&](int at, int size) {
      return std::max(1 + yard, std::min(at, side_ - 2 - yard - size));
    };
    return {kind, {on_map(corner.x, last.x), on_map(corner.y, last.y)}};
  }

  /// Returns where its roads end. A landmark is never turned, so that it looks the same each time.
  TilePos raise_landmark(const Place& place) {
    constexpr int most_tries = 120;
    const auto kind = rules_[place.land].landmark;
    const bool is_first = &*std::ranges::find(land_.places, place.land, &Place::land) == &place;
    for (int tries = 0; kind && is_first && tries < most_tries; ++tries) {
      const bool shore = rules_[*kind].shore;
      const Vec2 near = random_.point_in({place.centre, static_cast<float>(tries) * tile_ / 8});
      const Site site = site_around(
          *kind,
          shore ? coast_toward(Angle::of(near - middle())) + unit(near - middle()) * (2.5F * tile_) : near);
      const TileRect plot = plot_of(site, rules_);
      if (!is_vacant(plot) || (!shore && is_reserved(plot.grown(1)))) continue;
      add_site(site);
      clear(plot.grown(yard + 2));
      const Vec2 centre = lerp(centre_of(plot.min), centre_of(plot.max), 0.5F);
      return first_road_tile(centre, shore ? unit(middle() - centre) : Vec2{0, 1});
    }
    return first_road_tile(place.centre, unit(middle() - place.centre));
  }

  [[nodiscard]] bool can_pave(TilePos tile) const {
    const auto is_near = [&](const Site& site) { return plot_of(site, rules_).grown(yard).contains(tile); };
    return inside_.contains(tile) && !reserved_[tile] && std::ranges::none_of(land_.sites, is_near);
  }

  /// Along the way if there is one there, and otherwise along another.
  [[nodiscard]] TilePos first_road_tile(Vec2 from, Vec2 way) const {
    for (const Vec2 heading : {way, -way, perpendicular(way), -perpendicular(way)}) {
      for (int steps = 0; steps < plan::longest_side; ++steps) {
        const TilePos tile = tile_at(from + heading * (static_cast<float>(steps) * tile_), tile_);
        if (can_pave(tile) && !land_.river_within(centre_of(tile), rules_.river.width)) return tile;
      }
    }
    return tile_at(middle(), tile_);
  }

  /// Three discs that overlap.
  void dig_lake(const Place& place) {
    constexpr int most_tries = 60;
    constexpr int reach = 4;
    for (int tries = 0; tries < most_tries; ++tries) {
      const Vec2 centre =
          random_.point_in({place.centre, 0.6F * static_cast<float>(rules_.map.place_size) * tile_});
      const TileRect basin = TileRect::touching({centre, centre}, tile_).grown(reach);
      const auto floods = [&](TilePos gate) { return basin.grown(2).contains(gate); };
      if (land_.place_at(centre) != &place || is_reserved(basin.grown(2)) || !is_vacant(basin) ||
          std::ranges::any_of(gates_, floods))
        continue;
      const Angle first = random_.angle();
      for (const float degrees : {0.0F, 130.0F, 215.0F}) {
        land_.lakes.push_back(
            {as_seen(centre + (first + Angle::degrees(degrees)).direction() * (1.6F * tile_)),
             static_cast<float>(round_to_int(random_.between(2.0F, 2.9F) * tile_))});
      }
      return reserve(basin);
    }
  }

  void lay_roads() {
    Grid<bool> open(side_, side_);
    for (const TilePos tile : inside_) open[tile] = !reserved_[tile];
    for (const Site& site : land_.sites) open.fill(plot_of(site, rules_).grown(yard), false);
    PathFinder paths(side_, side_);
    const auto join = [&](std::size_t one, std::size_t other) {
      lay_road(gates_[one], gates_[other], open, paths);
    };
    for (const auto& [first, end] :
         {std::pair<std::size_t, std::size_t>{0, outer_count_}, {outer_count_, gates_.size()}}) {
      for (std::size_t i = first + 1; i < end; ++i) join(i - 1, i);
      if (end - first > 2) join(end - 1, first);
    }
    for (std::size_t i = outer_count_; i < gates_.size(); ++i) {
      const auto away = [&](TilePos gate) { return distance(centre_of(gate), centre_of(gates_[i])); };
      const auto outer = std::span(gates_).first(outer_count_);
      join(i, std::ranges::min_element(outer, {}, away) - outer.begin());
    }
  }

  void lay_road(TilePos from, TilePos to, const Grid<bool>& open, PathFinder& paths) {
    constexpr int most_tiles_searched = 3000;
    constexpr std::size_t longest_stretch = 6;
    const auto is_open = [&](TilePos tile) { return open.contains(tile) && open[tile]; };
    const std::vector<TilePos> path = paths.find(from, to, is_open, most_tiles_searched);
    if (path.empty() || path.back() != to) return;
    const auto is_straight = [&](Vec2 start, Vec2 end) {
      bool is_clear = true;
      walk_tiles({start, unit(end - start)}, distance(start, end), tile_,
                 [&](TilePos tile, float /*entered*/) { return is_clear = is_open(tile); });
      return is_clear;
    };
    Course road{as_seen(centre_of(from))};
    for (std::size_t done = 0; done < path.size();) {
      std::size_t next = path.size() - 1;
      while (next > done && !is_straight(road.back(), centre_of(path[next]))) --next;
      const Vec2 start = road.back();
      const std::size_t pieces = (next - done) / longest_stretch + 1;
      for (std::size_t piece = 1; piece <= pieces; ++piece)
        road.push_back(as_seen(
            lerp(start, centre_of(path[next]), static_cast<float>(piece) / static_cast<float>(pieces))));
      done = next + 1;
    }
    const Course& laid = land_.roads.emplace_back(rounded_off(road));
    for (std::size_t i = 1; i < laid.size(); ++i) {
      walk_tiles({laid[i - 1], unit(laid[i] - laid[i - 1])}, distance(laid[i - 1], laid[i]), tile_,
                 [&](TilePos tile, float /*entered*/) {
                   reserve({tile, tile});
                   return true;
                 });
    }
  }

  std::array<Angle, waves.size()> phases_;
  std::size_t outer_count_ = 0;
  std::vector<TilePos> gates_;  ///< By place.
};

Landscape generate_island(Grid<bool> maze, const Rules& rules, Random layout, Random ruins) {
  return IslandBuilder(std::move(maze), rules, layout).shape(ruins);
}

}  // namespace parlor::royale
