#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "royale/shared/building.hpp"

namespace parlor::royale {

/// Whether the line from `from` to `to` comes within `reach` of the point.
inline bool passes_within(Vec2 from, Vec2 to, Vec2 point, float reach) {
  const Vec2 along = to - from;
  const float share = dot(point - from, along) / std::max(length_squared(along), 1.0F);
  return within(from + along * std::clamp(share, 0.0F, 1.0F), point, reach);
}

/// A part of the map. Each tile belongs to the place whose centre is nearest.
struct Place {
  std::string name;  ///< A key of the page's catalogue. It may be empty.
  LandId land{};
  Vec2 centre;
};

/// The middle of a road, or of a river from one edge of the map to the other.
using Course = std::vector<Vec2>;

/// A bit for each of `Landscape::beacons`.
using Beacons = std::uint32_t;
constexpr std::size_t max_beacons = 32;
constexpr bool is_among(std::size_t beacon, Beacons some) { return (some >> beacon & 1U) != 0; }

/// What everybody knows of a map from the start. Its positions are in whole px.
struct Landscape {
  Grid<bool> walls;
  std::vector<Place> places;
  std::vector<Course> rivers;
  std::vector<Box> bridges;
  std::vector<Site> sites;
  std::vector<Vec2> coast;  ///< A polygon, outside which is the sea. Empty unless this is an island.
  std::vector<Circle> lakes;
  std::vector<Course> roads;  ///< They are dry, even over a river.
  std::vector<Vec2> beacons;

  /// Null if there are no places.
  [[nodiscard]] const Place* place_at(Vec2 point) const {
    const Place* nearest = nullptr;
    for (const Place& place : places) {
      if (nearest == nullptr ||
          length_squared(place.centre - point) < length_squared(nearest->centre - point))
        nearest = &place;
    }
    return nearest;
  }

  /// Where the coast crosses a line of latitude, from west to east. The land is between each pair.
  [[nodiscard]] std::vector<float> shores_at(float y) const {
    std::vector<float> shores;
    for (std::size_t i = 0; i < coast.size(); ++i) {
      const Vec2 from = coast[i];
      const Vec2 to = coast[(i + 1) % coast.size()];
      if ((from.y <= y) != (to.y <= y)) shores.push_back(lerp(from, to, (y - from.y) / (to.y - from.y)).x);
    }
    std::ranges::sort(shores);
    return shores;
  }
  static bool is_ashore(const std::vector<float>& shores, float x) {
    return (std::ranges::upper_bound(shores, x) - shores.begin()) % 2 == 1;
  }

  [[nodiscard]] bool river_within(Vec2 point, float reach) const {
    for (const Course& course : rivers) {
      for (std::size_t i = 1; i < course.size(); ++i) {
        if (Box::spanning(course[i - 1], course[i]).grown(reach).contains(point) &&
            passes_within(course[i - 1], course[i], point, reach))
          return true;
      }
    }
    return false;
  }
};

}  // namespace parlor::royale
