// A watcher's camera: a third-person camera on a spring arm, which chooses its own subject.
//
// The arm's pivot is smoothed toward the subject's head, and its yaw toward the way that they face, plus a
// slow orbit. Each frame a small box is swept from the head to the pivot and from there along the arm, and
// both stop short of the first block, so the camera is never inside one. The arm shortens at once and grows
// back gradually. If it has little room, it tilts to a pitch that has more: over a hill, or under a ceiling.

#pragma once

#include <span>

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

/// Where a frame is drawn from. The angles are those of a `Stance`.
struct Viewpoint {
  Point eye;
  Angle yaw;
  Angle pitch;
};

class FollowCamera {
 public:
  FollowCamera(const Rules& rules, const Blocks& blocks, BlockReader read, const Stance& spawn);

  /// `people` are in order of seat. Returns whether the camera has cut to another place.
  bool advance(std::span<const Person> people, double seconds);
  void follow_next(std::span<const Person> people);
  void set_orbit(bool orbits) { orbits_ = orbits; }

  [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
  /// The point that it looks at.
  [[nodiscard]] Point pivot() const { return pivot_; }
  /// The seat that it follows. Nothing while it shows the spawn.
  [[nodiscard]] std::optional<std::uint16_t> subject() const { return subject_; }

 private:
  void choose_subject(std::span<const Person> people);
  void follow(std::optional<std::uint16_t> seat, std::span<const Person> people);
  void move_pivot(Point head, double seconds);
  void swing_arm(Angle facing, double seconds);
  /// In degrees.
  [[nodiscard]] double orbit() const;
  [[nodiscard]] double roomiest_pitch() const;
  /// The direction from the pivot to the camera.
  [[nodiscard]] Point arm_at(double pitch) const;
  /// How far the camera can go from a free point, up to `distance`.
  [[nodiscard]] double clearance(Point from, Point direction, double distance) const;
  [[nodiscard]] bool is_blocked(Point eye) const;

  const Rules& rules_;
  const Blocks& blocks_;
  BlockReader read_;
  Stance spawn_;

  std::optional<std::uint16_t> subject_;
  double seconds_on_subject_ = 0;
  std::uint32_t last_edit_at_choice_ = 0;  ///< Only a later edit draws the camera away.
  bool cuts_ = true;  ///< The next frame is not smoothed.
  bool orbits_ = true;

  Point smoothed_head_;
  Point pivot_;
  // In degrees, since an `Angle` is too coarse to be smoothed slowly.
  double yaw_ = 0;
  double pitch_ = 0;
  double arm_length_ = 0;
  Viewpoint viewpoint_;
};

}  // namespace parlor::voxel
