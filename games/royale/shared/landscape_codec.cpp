#include "royale/shared/landscape_codec.hpp"

#include <algorithm>
#include <utility>

#include "core/bit_stream.hpp"

namespace parlor::royale {

namespace {

constexpr std::size_t most_sites = 2000;
constexpr std::size_t most_places = 1000;
constexpr std::size_t most_points = 4000;
constexpr int longest_side = 1024;

/// Walls are straight, so a tile is nearly always predicted by its neighbours above and to the left. The
/// prediction fails only at the corners of walls, and only the gaps between those are written.
bool predicted(const Grid<bool>& walls, TilePos tile) {
  const auto wall = [&](TilePos step) { return walls.contains(tile - step) && walls[tile - step]; };
  return (wall({1, 0}) != wall({0, 1})) != wall({1, 1});
}

/// A list that is missing, as the island's are from a replay of codec 2, is empty.
template <class Packed, class Unpack>
auto unpack_each(const Packed* list, Unpack unpack) {
  return list != nullptr ? mapped(*list, unpack) : decltype(mapped(*list, unpack))();
}

Vec2 unpack_spot(const fb::Spot* spot) { return point_at(*spot); }
Course unpack_course(const fb::Course* course) { return unpack_each(course->course(), unpack_spot); }

BuildingKind unpack_kind(const fb::BuildingKind& from) {
  const int width = std::max<int>(1, from.width());
  const auto height = static_cast<int>(std::min<std::size_t>(from.plan()->size() / width, 255));
  BuildingKind kind{from.id()->str(), {width, height}};
  for (const TilePos tile : kind.plan.bounds()) kind.plan[tile] = from.plan()->Get(tile.y * width + tile.x);
  kind.shore = from.shore();
  kind.alarm_time = from.has_alarm() ? 1 : 0;
  return kind;
}

bool can_be_mapped(const Landscape& landscape, const Rules& rules) {
  Grid<bool> taken(landscape.walls.width(), landscape.walls.height());
  const auto can_be_built = [&](const Site& site) {
    if (index(site.kind) >= rules.buildings.size() || site.turns >= 4) return false;
    for (const TilePos tile : plot_of(site, rules)) {
      if (!taken.contains(tile) || std::exchange(taken[tile], true)) return false;
    }
    return true;
  };
  std::size_t points = landscape.bridges.size() + landscape.coast.size() + landscape.lakes.size();
  for (const auto* courses : {&landscape.rivers, &landscape.roads}) {
    for (const Course& course : *courses) {
      points += course.size();
      // Marking the banks takes time by the square of a stretch's length.
      const auto too_far = [&](Vec2 a, Vec2 b) { return !within(a, b, 10 * rules.map.tile); };
      if (std::ranges::adjacent_find(course, too_far) != course.end()) return false;
    }
  }
  const auto is_small = [&](const Circle& lake) { return lake.radius <= 10 * rules.map.tile; };
  return landscape.sites.size() <= most_sites && landscape.places.size() <= most_places &&
         points <= most_points && landscape.beacons.size() <= max_beacons &&
         std::ranges::all_of(landscape.lakes, is_small) &&
         std::ranges::all_of(rules.buildings,
                             [](const BuildingKind& kind) { return is_valid_plan(kind.plan); }) &&
         std::ranges::all_of(landscape.sites, can_be_built) &&
         (landscape.sites.empty() || index(rules.door) < rules.obstacles.size());
}

}  // namespace

Buffer encode_walls(const Grid<bool>& walls) {
  std::vector<int> gaps;
  int gap = 0;
  for (const TilePos tile : walls.bounds()) {
    if (walls[tile] == predicted(walls, tile)) {
      ++gap;
    } else {
      gaps.push_back(std::exchange(gap, 0));
    }
  }
  Buffer out;
  {
    BitWriter writer(out);
    writer.below(walls.width(), longest_side);
    writer.list(gaps, [&](int one) { writer.number(one, 1); });
  }
  return out;
}

std::optional<Grid<bool>> decode_walls(Bytes bytes) {
  BitReader reader(bytes);
  int side = 0;
  std::vector<int> gaps;
  reader.below(side, longest_side);
  reader.list(gaps, [&](int& one) { reader.number(one, 1); });
  if (!reader.finished()) return std::nullopt;

  Grid<bool> walls(side, side);
  auto gap = gaps.begin();
  for (const TilePos tile : walls.bounds()) {
    const bool surprise = gap != gaps.end() && (*gap)-- == 0;
    if (surprise) ++gap;
    walls[tile] = predicted(walls, tile) != surprise;
  }
  return walls;
}

PackedLandscape::PackedLandscape(flatbuffers::FlatBufferBuilder& builder, const Landscape& landscape,
                                 const Rules& rules)
    : walls_(builder.CreateVector(encode_walls(landscape.walls))) {
  kinds_ = pack_each(builder, rules.buildings, [&](const BuildingKind& kind) {
    std::string letters;
    for (const TilePos tile : kind.plan.bounds()) letters += kind.plan[tile];
    return fb::CreateBuildingKindDirect(builder, kind.id.c_str(),
                                        static_cast<std::uint8_t>(kind.plan.width()), letters.c_str(),
                                        kind.shore, kind.alarm_time > 0);
  });
  sites_ = pack_each(builder, landscape.sites, [](const Site& site) {
    return fb::Site(static_cast<std::uint16_t>(site.corner.x), static_cast<std::uint16_t>(site.corner.y),
                    std::to_underlying(site.kind), site.turns);
  });
  lands_ = pack_each(builder, rules.lands,
                     [&](const Land& land) { return fb::CreateLandDirect(builder, land.id.c_str()); });
  places_ = pack_each(builder, landscape.places, [&](const Place& place) {
    const fb::Spot centre = spot_of(place.centre);
    return fb::CreatePlaceDirect(builder, place.name.c_str(), std::to_underlying(place.land), &centre);
  });
  const auto pack_course = [&](const Course& course) {
    return fb::CreateCourse(builder, pack_each(builder, course, spot_of));
  };
  rivers_ = pack_each(builder, landscape.rivers, pack_course);
  roads_ = pack_each(builder, landscape.roads, pack_course);
  coast_ = pack_each(builder, landscape.coast, spot_of);
  beacons_ = pack_each(builder, landscape.beacons, spot_of);
  lakes_ = pack_each(builder, landscape.lakes, [](const Circle& lake) {
    return fb::Lake(spot_of(lake.centre), static_cast<std::uint16_t>(lake.radius));
  });
  bridges_ = pack_each(builder, landscape.bridges, [](const Box& bridge) {
    return fb::Bridge(spot_of(bridge.min), spot_of(bridge.max));
  });
}

void PackedLandscape::add_to(fb::MatchInfoBuilder& table) const {
  table.add_walls(walls_);
  table.add_building_kinds(kinds_);
  table.add_sites(sites_);
  table.add_lands(lands_);
  table.add_places(places_);
  table.add_rivers(rivers_);
  table.add_bridges(bridges_);
  table.add_roads(roads_);
  table.add_coast(coast_);
  table.add_lakes(lakes_);
  table.add_beacons(beacons_);
}

std::optional<Landscape> unpack_landscape(const fb::MatchInfo& from, Rules& rules) {
  auto walls = decode_walls({from.walls()->data(), from.walls()->size()});
  if (!walls) return std::nullopt;
  Landscape landscape{std::move(*walls)};
  for (const auto* kind : *from.building_kinds()) rules.buildings.push_back(unpack_kind(*kind));
  for (const auto* land : *from.lands()) rules.lands.push_back({land->id()->str()});
  for (const auto* site : *from.sites())
    landscape.sites.push_back({BuildingKindId{site->kind()}, {site->column(), site->row()}, site->turns()});
  for (const auto* place : *from.places())
    landscape.places.push_back({place->name()->str(), LandId{place->land()}, point_at(*place->centre())});
  landscape.rivers = unpack_each(from.rivers(), unpack_course);
  landscape.roads = unpack_each(from.roads(), unpack_course);
  landscape.coast = unpack_each(from.coast(), unpack_spot);
  landscape.beacons = unpack_each(from.beacons(), unpack_spot);
  landscape.lakes = unpack_each(from.lakes(), [](const fb::Lake* lake) {
    return Circle{point_at(lake->centre()), static_cast<float>(lake->radius())};
  });
  for (const auto* bridge : *from.bridges())
    landscape.bridges.push_back(Box::spanning(point_at(bridge->min()), point_at(bridge->max())));
  return can_be_mapped(landscape, rules) ? std::optional(std::move(landscape)) : std::nullopt;
}

}  // namespace parlor::royale
