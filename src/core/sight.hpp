#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/lanes.hpp"
#include "core/located.hpp"

namespace parlor {

/// What one eye can see past a set of boxes.
class Sight {
 public:
  /// Blockers that do not touch `area` are ignored, so targets must lie in it. The eye is outside them all.
  void look_from(Vec2 eye, std::span<const Box> blockers, const Box& area);

  /// Whether any part of the target shows, be it only through a slit between two blockers.
  [[nodiscard]] bool sees(const Circle& target) const;
  /// Does the same for many targets of one radius, faster: moves those that show to the front, and returns
  /// how many they are.
  [[nodiscard]] std::size_t keep_visible(std::span<Located> targets, float radius) const;

 private:
  /// The shadows of four blockers. Each is the wedge between two rays from the eye, beyond the line that
  /// joins the corners which they graze.
  struct Shadows {
    Lanes first_x, first_y;
    Lanes last_x, last_y;
    Lanes front_x, front_y, front_offset;
  };

  /// How far each of four points, given from the eye, is inside the sides of a shadow. Negative if it is lit.
  [[nodiscard]] Lanes depths(Lanes x, Lanes y) const;
  [[nodiscard]] bool shows_between_shadows(Vec2 offset, float radius) const;

  Vec2 eye_;
  std::vector<Box> near_;
  std::vector<Shadows> shadows_;
};

/// The edge of what the eye sees inside `area`, as a polygon in order round the eye.
std::vector<Vec2> lit_outline(Vec2 eye, std::span<const Box> blockers, const Box& area);

}  // namespace parlor
