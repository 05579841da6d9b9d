#include "voxel/client/follow_camera.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "voxel/client/aim.hpp"

namespace parlor::voxel {

namespace {

constexpr double least_seconds_on_subject = 10;
constexpr double longest_arm = 6;
/// In degrees, the best first. Negative looks down.
constexpr std::array pitches{-24.0, -45.0, -65.0, -6.0};
/// An arm of this length has room enough to keep its pitch.
constexpr double roomy_arm = 4;
/// In degrees from straight behind, where a builder would hide what they are building.
constexpr double over_the_shoulder = 25;
/// The orbit goes this many degrees to each side of that, and right round the spawn.
constexpr double orbit_arc = 25;
constexpr double orbit_seconds = 60;
/// Half the side of the swept box. It holds the near plane, and fits wherever a player's head does.
constexpr double camera_radius = 0.17;
/// A subject who is further than this from where they were has teleported.
constexpr double cut_distance = 20;

// Time constants, in seconds. The head is smoothed twice, since positions arrive in steps.
constexpr double head_lag = 0.1;
constexpr double pivot_lag = 0.15;
constexpr double yaw_lag = 1.5;
constexpr double pitch_lag = 0.8;
constexpr double arm_lag = 0.6;

double share_of(double seconds, double lag) { return 1 - std::exp(-seconds / lag); }

Angle angle_of(double degrees) { return Angle::degrees(static_cast<float>(degrees)); }

const Person* person_in(std::optional<std::uint16_t> seat, std::span<const Person> people) {
  const auto found = std::ranges::find_if(people, [&](const Person& one) { return one.seat == seat; });
  return found != people.end() ? &*found : nullptr;
}

/// If nobody has built, the first. Null if nobody is there.
const Person* latest_builder(std::span<const Person> people) {
  return people.empty() ? nullptr : &*std::ranges::max_element(people, {}, &Person::last_edit);
}

}  // namespace

FollowCamera::FollowCamera(const Rules& rules, const Blocks& blocks, BlockReader read, const Stance& spawn)
    : rules_(rules),
      blocks_(blocks),
      read_(std::move(read)),
      spawn_(spawn),
      pivot_(spawn.feet),
      viewpoint_{.eye = spawn.feet} {}

bool FollowCamera::advance(std::span<const Person> people, double seconds) {
  seconds_on_subject_ += seconds;
  choose_subject(people);
  const Person* person = person_in(subject_, people);
  const Stance& stance = person != nullptr ? person->stance : spawn_;

  Point head = stance.feet + Point{0, rules_.eye_height, 0};
  // A fill or a teleport can bury a builder.
  while (is_blocked(head)) head.y += 1;
  cuts_ = cuts_ || length(head - smoothed_head_) > cut_distance;
  move_pivot(head, seconds);
  swing_arm(stance.yaw, seconds);
  viewpoint_ = {pivot_ + arm_at(pitch_) * arm_length_, angle_of(yaw_), angle_of(pitch_)};
  return std::exchange(cuts_, false);
}

void FollowCamera::choose_subject(std::span<const Person> people) {
  const Person* latest = latest_builder(people);
  if (latest == nullptr) return follow(std::nullopt, people);
  const bool may_move_on =
      seconds_on_subject_ >= least_seconds_on_subject && latest->last_edit > last_edit_at_choice_;
  if (may_move_on || person_in(subject_, people) == nullptr) follow(latest->seat, people);
}

void FollowCamera::follow_next(std::span<const Person> people) {
  if (people.empty()) return;
  const auto next = std::ranges::find_if(people, [this](const Person& one) { return one.seat > subject_; });
  follow((next != people.end() ? *next : people.front()).seat, people);
}

void FollowCamera::follow(std::optional<std::uint16_t> seat, std::span<const Person> people) {
  if (std::exchange(subject_, seat) == seat) return;
  seconds_on_subject_ = 0;
  last_edit_at_choice_ = people.empty() ? 0 : latest_builder(people)->last_edit;
  cuts_ = true;
}

void FollowCamera::move_pivot(Point head, double seconds) {
  if (cuts_) smoothed_head_ = pivot_ = head;
  smoothed_head_ = smoothed_head_ + (head - smoothed_head_) * share_of(seconds, head_lag);
  pivot_ = pivot_ + (smoothed_head_ - pivot_) * share_of(seconds, pivot_lag);
  // Smoothing cuts corners, which would take the pivot through a wall.
  if (const double behind = length(pivot_ - head); behind > 0) {
    const Point direction = (pivot_ - head) * (1 / behind);
    pivot_ = head + direction * clearance(head, direction, behind);
  }
}

void FollowCamera::swing_arm(Angle facing, double seconds) {
  const auto share = [&](double lag) { return cuts_ ? 1 : share_of(seconds, lag); };
  const double turn = std::remainder(facing.signed_degrees() + over_the_shoulder + orbit() - yaw_, 360);
  yaw_ = std::remainder(yaw_ + turn * share(yaw_lag), 360);
  pitch_ += (roomiest_pitch() - pitch_) * share(pitch_lag);
  const double room = clearance(pivot_, arm_at(pitch_), longest_arm);
  arm_length_ = std::min(room, arm_length_ + (room - arm_length_) * share(arm_lag));
}

double FollowCamera::orbit() const {
  if (!orbits_) return 0;
  const double turns = seconds_on_subject_ / orbit_seconds;
  return subject_ ? orbit_arc * std::sin(2 * std::numbers::pi * turns) : 360 * turns;
}

double FollowCamera::roomiest_pitch() const {
  return std::ranges::max(pitches, {},
                          [this](double pitch) { return clearance(pivot_, arm_at(pitch), roomy_arm); });
}

Point FollowCamera::arm_at(double pitch) const {
  return direction_of({.yaw = angle_of(yaw_), .pitch = angle_of(pitch)}) * -1;
}

double FollowCamera::clearance(Point from, Point direction, double distance) const {
  const auto is_blocked_at = [&](double along) { return is_blocked(from + direction * along); };
  double free = 0;
  double next = 0;
  do {
    free = next;
    if (free >= distance) return distance;
    next = std::min(free + camera_radius, distance);
  } while (!is_blocked_at(next));
  // Bisect the last step, so that the camera slides along a wall and does not stutter.
  for (int halvings = 0; halvings < 6; ++halvings) {
    const double middle = (free + next) / 2;
    (is_blocked_at(middle) ? next : free) = middle;
  }
  return free;
}

bool FollowCamera::is_blocked(Point eye) const {
  constexpr Point half{camera_radius, camera_radius, camera_radius};
  const Bounds camera{eye - half, eye + half};
  bool blocked = false;
  BlockBox{camera.min.block(), camera.max.block()}.for_each([&](BlockPos at) {
    const Block& block = blocks_[read_(at)];
    const auto overlaps = [&](const Cuboid& box) { return Bounds::of(box, at).overlaps(camera); };
    blocked = blocked || (!block.passable && std::ranges::any_of(block.boxes, overlaps));
  });
  return blocked;
}

}  // namespace parlor::voxel
