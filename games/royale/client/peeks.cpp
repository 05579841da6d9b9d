// Each peek is the visibility polygon with one building's walls in place of its box, clipped to that box
// (Sutherland-Hodgman). So it never overlaps the eye's own polygon.

#include "royale/client/peeks.hpp"

#include <algorithm>

#include "core/sight.hpp"

namespace parlor::royale {

namespace {

/// Keeps the part where `depth` is not negative.
std::vector<Vec2> clipped(const std::vector<Vec2>& polygon, auto depth) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 from = polygon[i];
    const Vec2 to = polygon[(i + 1) % polygon.size()];
    if (depth(from) >= 0) kept.push_back(from);
    if ((depth(from) >= 0) != (depth(to) >= 0))
      kept.push_back(lerp(from, to, depth(from) / (depth(from) - depth(to))));
  }
  return kept;
}

std::vector<Vec2> clipped_to(std::vector<Vec2> polygon, const Box& box) {
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    polygon = clipped(polygon, [&](Vec2 point) { return point.*axis - box.min.*axis; });
    polygon = clipped(polygon, [&](Vec2 point) { return box.max.*axis - point.*axis; });
  }
  return polygon;
}

}  // namespace

std::vector<Peek> peeks_from(Vec2 eye, std::span<const Box> blockers, const Terrain& terrain,
                             const Rules& rules) {
  std::vector<Peek> peeks;
  const std::span<const Building> buildings = terrain.map().buildings();
  for (const Building& building : buildings) {
    const auto lets_in = [&](const Opening& opening) { return terrain.can_look_in(opening, eye); };
    if (building.roof.contains(eye) || !within(eye, building.roof.nearest_to(eye), rules.view.window_reach) ||
        std::ranges::none_of(building.openings, lets_in))
      continue;
    std::vector<Box> walls(blockers.begin(), blockers.end());
    terrain.open_up(building, walls);
    const Box inside = building.roof.grown(-1);
    std::vector<Vec2> outline =
        clipped_to(lit_outline(eye, walls, building.roof.including(eye).grown(1)), inside);
    if (outline.size() > 2)
      peeks.push_back({static_cast<BuildingId>(&building - buildings.data()), std::move(outline)});
  }
  return peeks;
}

}  // namespace parlor::royale
