// The part of a match info that describes the land.

#pragma once

#include <optional>

#include "core/bytes.hpp"
#include "royale/shared/landscape.hpp"
#include "royale/shared/pack_each.hpp"
#include "royale_generated.h"

namespace parlor::royale {

inline fb::Spot spot_of(Vec2 point) {
  return {static_cast<std::uint16_t>(point.x), static_cast<std::uint16_t>(point.y)};
}
inline Vec2 point_at(const fb::Spot& spot) {
  return {static_cast<float>(spot.x()), static_cast<float>(spot.y())};
}

Buffer encode_walls(const Grid<bool>& walls);
std::optional<Grid<bool>> decode_walls(Bytes bytes);

/// Its vectors are written first, since they cannot be while the match info's table is open.
class PackedLandscape {
 public:
  PackedLandscape(flatbuffers::FlatBufferBuilder& builder, const Landscape& landscape, const Rules& rules);
  void add_to(fb::MatchInfoBuilder& table) const;

 private:
  template <class T>
  using List = flatbuffers::Offset<flatbuffers::Vector<T>>;

  List<std::uint8_t> walls_;
  List<flatbuffers::Offset<fb::BuildingKind>> kinds_;
  List<const fb::Site*> sites_;
  List<flatbuffers::Offset<fb::Land>> lands_;
  List<flatbuffers::Offset<fb::Place>> places_;
  List<flatbuffers::Offset<fb::Course>> rivers_;
  List<flatbuffers::Offset<fb::Course>> roads_;
  List<const fb::Spot*> coast_;
  List<const fb::Spot*> beacons_;
  List<const fb::Lake*> lakes_;
  List<const fb::Bridge*> bridges_;
};

/// Adds the kinds of land and building to `rules`. Nothing if no map can be made of it.
std::optional<Landscape> unpack_landscape(const fb::MatchInfo& from, Rules& rules);

}  // namespace parlor::royale
