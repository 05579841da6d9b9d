// Roofs and canopies. What covers a thing is worked out once, as a number, and each viewer then compares that
// with what covers them.

#pragma once

#include <cstdint>

#include "royale/shared/terrain.hpp"

namespace parlor::royale {

/// Positive for a building, and negative for a canopy.
using Cover = std::int32_t;
constexpr Cover no_cover = 0;

/// A building's shadow begins at the line between two of its corners, so it does not hide all of the inside.
inline Cover roof_over(const Map& map, Vec2 point) {
  const Building* building = map.building_over(point);
  return building != nullptr ? 1 + static_cast<Cover>(building - map.buildings().data()) : no_cover;
}

inline Cover canopy_over(const Terrain& terrain, const Circle& thing) {
  const ObstacleId tree = terrain.canopy_over(thing);
  return tree != ObstacleId::none ? -1 - static_cast<Cover>(tree) : no_cover;
}

inline Cover cover_over(const Terrain& terrain, const Circle& thing) {
  const Cover roof = roof_over(terrain.map(), thing.centre);
  return roof != no_cover ? roof : canopy_over(terrain, thing);
}

}  // namespace parlor::royale
