// The player's movement and collision. The body is an axis-aligned box, swept along one axis at a time and
// stopped at the first block in its way, so no speed tunnels through a wall. If a walk on the ground is
// blocked, it is tried again from a step higher, and whichever try got further is kept.

#pragma once

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

struct Bounds {
  Point min;
  Point max;

  static Bounds of(const Cuboid& box, BlockPos block) {
    return {Point::of(block) + Point::of(box.min) * (1.0 / 16),
            Point::of(block) + Point::of(box.max) * (1.0 / 16)};
  }
  /// Touching is not overlapping.
  [[nodiscard]] bool overlaps(const Bounds& other, int axis) const {
    constexpr double slack = 1e-4;
    return max[axis] > other.min[axis] + slack && min[axis] < other.max[axis] - slack;
  }
  [[nodiscard]] bool overlaps(const Bounds& other) const {
    return overlaps(other, 0) && overlaps(other, 1) && overlaps(other, 2);
  }
};

struct Steering {
  Vec2 walk;  ///< x is to the right, and y ahead.
  int rise = 0;  ///< 1 jumps, swims or flies up, and -1 flies down.
  bool hurry = false;
};

class Walker {
 public:
  Walker(const Rules& rules, const Blocks& blocks, BlockReader read)
      : rules_(rules), blocks_(blocks), read_(std::move(read)) {}

  void advance(const Steering& steering, double seconds);
  void put(Point feet);

  [[nodiscard]] Bounds bounds() const;
  /// It eases upward after the body climbs a step.
  [[nodiscard]] Point eye() const { return stance.feet + Point{0, rules_.eye_height - eye_lag_, 0}; }
  [[nodiscard]] Point velocity() const { return velocity_; }
  [[nodiscard]] bool on_ground() const { return on_ground_; }

  Stance stance;

 private:
  void accelerate(const Steering& steering, double seconds);
  /// Moves as far as it can, up to `distance`. False if it was stopped.
  bool sweep(int axis, double distance);
  void walk(Point step);

  const Rules& rules_;
  const Blocks& blocks_;
  BlockReader read_;
  Point velocity_;
  bool on_ground_ = false;
  bool against_wall_ = false;
  double eye_lag_ = 0;
};

}  // namespace parlor::voxel
