#include "royale/sim/landscape_builder.hpp"

#include <algorithm>
#include <utility>

#include "royale/sim/loot.hpp"
#include "royale/sim/maze.hpp"

namespace parlor::royale {

namespace {

/// With their doors and furniture, they leave numbers for the other obstacles.
constexpr std::size_t most_buildings = 500;

/// These are in tiles.
constexpr int river_step = 3;
constexpr int map_width_for_a_river = 50;
constexpr float bridge_width = 2.2F;
constexpr float bridge_beyond_water = 1.3F;

/// A sideways swing of a river. Together they are never so steep that a bridge ends in the water.
struct Meander {
  float wavelength;
  float swing;
};
constexpr std::array<Meander, 2> meanders{{{61, 3.4F}, {23, 0.8F}}};

}  // namespace

LandscapeBuilder::LandscapeBuilder(Grid<bool> maze, const Rules& rules, Random random)
    : land_{std::move(maze)},
      rules_(rules),
      random_(random),
      side_(land_.walls.width()),
      tile_(rules.map.tile),
      inside_(land_.walls.bounds().grown(-1)),
      reserved_(side_, side_) {}

Landscape LandscapeBuilder::inland() && {
  create_places();
  thin_walls(random_);
  run_rivers();
  build_bridges();
  for (const Place& place : land_.places) settle(place);
  remove_lone_tiles(land_.walls);
  return std::move(land_);
}

/// One near the middle of each square of a grid. Every land is dealt once before any is dealt again.
void LandscapeBuilder::create_places() {
  const int across = std::max(1, (side_ + rules_.map.place_size * 3 / 4) / rules_.map.place_size);
  const float spacing = width() / static_cast<float>(across);
  std::vector<std::vector<std::string>> unused_names;
  for (const Land& land : rules_.lands) random_.shuffle(unused_names.emplace_back(land.names));
  std::vector<LandId> deck;
  for (const TilePos square : TileRect{{0, 0}, {across - 1, across - 1}}) {
    if (deck.empty()) random_.shuffle(deck = rules_.map.lands);
    Place place{.land = deck.back(),
                .centre = as_seen(random_.point_in({centre_of(square) * (spacing / tile_), spacing / 4}))};
    deck.pop_back();
    if (auto& names = unused_names[index(place.land)]; !names.empty()) {
      place.name = std::move(names.back());
      names.pop_back();
    }
    land_.places.push_back(std::move(place));
  }
}

void LandscapeBuilder::thin_walls(Random& random) {
  const std::vector<TileRect> runs = wall_runs(land_.walls);
  clear(inside_);
  for (const TileRect& run : runs) {
    const Place& place = *land_.place_at(lerp(centre_of(run.min), centre_of(run.max), 0.5F));
    if (random.chance(rules_[place.land].walls)) land_.walls.fill(run, true);
  }
}

void LandscapeBuilder::run_rivers() {
  const int rivers = std::min(rules_.river.count, std::max(1, side_ / map_width_for_a_river));
  const int first_axis = random_.between(0, 1);
  for (int i = 0; i < rivers; ++i) run_river((first_axis + i) % 2 == 0);
}

void LandscapeBuilder::run_river(bool southward) {
  const float middle = width() * random_.between(0.3F, 0.7F);
  const std::array phases{random_.angle(), random_.angle()};
  Course& course = land_.rivers.emplace_back();
  for (int tiles = 0; tiles < side_ + river_step; tiles += river_step) {
    const auto along = static_cast<float>(std::min(tiles, side_));
    float aside = middle;
    for (std::size_t i = 0; i < meanders.size(); ++i) {
      const Angle turn = phases[i] + Angle::degrees(360 * along / meanders[i].wavelength);
      aside += turn.direction().y * meanders[i].swing * tile_;
    }
    course.push_back(as_seen(southward ? Vec2{aside, along * tile_} : Vec2{along * tile_, aside}));
    const Box bank = Box::around(course.back(), rules_.river.width / 2 + 1.5F * tile_);
    clear(TileRect::touching(bank, tile_));
  }
}

void LandscapeBuilder::build_bridges() {
  for (const Course& course : land_.rivers) build_bridges(course);
}

void LandscapeBuilder::build_bridges(const Course& course) {
  const bool southward = course.front().y == 0;
  const Vec2 half{rules_.river.width / 2 + bridge_beyond_water * tile_, bridge_width * tile_ / 2};
  const auto spacing = std::min<std::size_t>(rules_.river.bridge_spacing / river_step, course.size());
  for (std::size_t i = (spacing + 1) / 2; i + 2 < course.size(); i += spacing) {
    const auto meets = [&](const Course& other) {
      return &other != &course &&
             std::ranges::any_of(other, [&](Vec2 point) { return within(point, course[i], 2.2F * half.x); });
    };
    if (std::ranges::any_of(land_.rivers, meets)) continue;
    const Box bridge = Box::around(course[i], as_seen(southward ? half : Vec2{half.y, half.x}));
    const TileRect approaches = TileRect::touching(bridge, tile_).grown(yard);
    if (is_reserved(approaches)) continue;
    land_.bridges.push_back(bridge);
    clear(approaches);
  }
}

bool LandscapeBuilder::is_vacant(const TileRect& plot) const {
  const TileRect grounds = plot.grown(yard);
  if (!inside_.contains(grounds.min) || !inside_.contains(grounds.max)) return false;
  const auto overlaps = [&](const TileRect& other) {
    const TileRect both = grounds.clipped_to(other);
    return both.width() > 0 && both.height() > 0;
  };
  const Box extent = Box{centre_of(grounds.min), centre_of(grounds.max)}.grown(rules_.river.width / 2);
  const auto wets = [&](const Course& course) {
    return std::ranges::any_of(course, [&](Vec2 point) { return extent.contains(point); });
  };
  return std::ranges::none_of(land_.sites,
                              [&](const Site& site) { return overlaps(plot_of(site, rules_)); }) &&
         std::ranges::none_of(land_.rivers, wets);
}

bool LandscapeBuilder::is_reserved(const TileRect& area) const {
  for (const TilePos tile : area.clipped_to(reserved_.bounds())) {
    if (reserved_[tile]) return true;
  }
  return false;
}

void LandscapeBuilder::add_site(const Site& site) {
  clear(plot_of(site, rules_).grown(yard));
  land_.sites.push_back(site);
}

/// Buildings gather round the middle of their place, as closely as they fit.
void LandscapeBuilder::settle(const Place& place) {
  constexpr int most_tries = 80;
  const Land& land = rules_[place.land];
  const float area = static_cast<float>(side_ * side_) / static_cast<float>(land_.places.size());
  for (int wanted = ceil_to_int(area * land.buildings_per_100_tiles / 100);
       wanted > 0 && land_.sites.size() < most_buildings; --wanted) {
    Site site{.kind = static_cast<BuildingKindId>(draw(land.building_odds, random_))};
    for (int tries = 0; tries < most_tries; ++tries) {
      const float reach = std::sqrt(area) * tile_ * (0.1F + 0.6F * static_cast<float>(tries) / most_tries);
      site.turns = static_cast<std::uint8_t>(random_.below(4));
      site.corner = tile_at(random_.point_in({place.centre, reach}), tile_) - TilePos{3, 3};
      const TileRect plot = plot_of(site, rules_);
      const bool strays =
          rules_.map.island && land_.place_at(lerp(centre_of(plot.min), centre_of(plot.max), 0.5F)) != &place;
      if (strays || is_reserved(plot.grown(1)) || !is_vacant(plot)) continue;
      add_site(site);
      break;
    }
  }
}

}  // namespace parlor::royale
