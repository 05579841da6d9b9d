#pragma once

#include <span>
#include <vector>

#include "core/disc_list.hpp"
#include "core/geometry.hpp"
#include "core/lanes.hpp"

namespace parlor {

/// What one eye can see past a set of boxes.
class Sight {
 public:
  /// Blockers that do not touch `area` are ignored, so targets must lie in it. The eye is outside them all.
  void look_from(Vec2 eye, std::span<const Box> blockers, const Box& area);

  /// Whether any part of the target shows, be it only through a slit between two blockers.
  [[nodiscard]] bool sees(const Circle& target) const;
  /// The same for the `wanted` ones of a batch, each counted as `margin` larger than it is.
  [[nodiscard]] std::uint64_t sees_among(const DiscBatch& targets, std::uint64_t wanted, float margin) const;

 private:
  /// The shadows of four blockers. Each is the wedge between two rays from the eye, beyond the line that
  /// joins the corners which they graze.
  struct Shadows {
    Lanes first_x, first_y;
    Lanes last_x, last_y;
    Lanes front_x, front_y, front_offset;
  };

  /// A bit for each target.
  struct Verdicts {
    std::uint64_t shown = 0;  ///< Its centre is in no shadow.
    std::uint64_t not_deep = 0;  ///< No one shadow covers all of it.
  };

  [[nodiscard]] Verdicts classify(const DiscBatch& targets, std::uint64_t wanted, float margin) const;
  [[nodiscard]] bool shows_between_shadows(Vec2 offset, float radius) const;

  Vec2 eye_;
  std::vector<Box> near_;
  std::vector<Shadows> shadows_;
};

/// The edge of what the eye sees inside `area`, as a polygon in order round the eye.
std::vector<Vec2> lit_outline(Vec2 eye, std::span<const Box> blockers, const Box& area);

}  // namespace parlor
