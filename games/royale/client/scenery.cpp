#include <utility>

#include "core/angle.hpp"
#include "royale/client/frame.hpp"
#include "royale/shared/pack_each.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

fb::Rect rect_of(const Box& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

fb::Door door_of(const Opening& way) {
  const Vec2 size = way.box.max - way.box.min;
  return {std::to_underlying(way.door), way.box.centre().x, way.box.centre().y, std::max(size.x, size.y),
          Angle::of(way.outward).radians()};
}

std::vector<std::uint8_t> ground_of(const Landscape& landscape, const Map& map) {
  std::vector<std::uint8_t> lands;
  for (const TilePos tile : map.walls().bounds()) {
    const Place* place = landscape.place_at(map.centre_of(tile));
    lands.push_back(place != nullptr ? std::to_underlying(place->land) : 0);
  }
  return lands;
}

}  // namespace

void write_scenery(const MatchInfo& match_info, const Map& map, flatbuffers::FlatBufferBuilder& builder) {
  builder.Clear();
  const auto buildings = pack_each(builder, map.buildings(), [&](const Building& building) {
    const fb::Rect roof = rect_of(building.roof);
    const auto openings = [&](char letter, auto pack) {
      std::vector<Opening> some = building.openings;
      std::erase_if(some, [letter](const Opening& opening) { return opening.letter != letter; });
      return pack_each(builder, some, pack);
    };
    const auto box = [](const Opening& opening) { return rect_of(opening.box); };
    return fb::CreateBuilding(builder, std::to_underlying(building.site.kind), building.site.turns, &roof,
                              pack_each(builder, building.walls, rect_of), openings(plan::door, door_of),
                              openings(plan::window, box), openings(plan::gap, box));
  });
  const auto ground = builder.CreateVector(ground_of(match_info.landscape, map));
  const auto walls = pack_each(builder, map.wall_boxes(), rect_of);
  builder.Finish(
      fb::CreateScenery(builder, map.size(), ground, walls, buildings, pack_match_info(builder, match_info)));
}

}  // namespace parlor::royale
