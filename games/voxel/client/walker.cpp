#include "voxel/client/walker.hpp"

#include <cmath>

namespace parlor::voxel {

namespace {

constexpr double longest_step = 1.0 / 60;
constexpr double terminal_speed = 60;
/// How many times a second the gap to the wanted speed shrinks by e.
constexpr double response_on_ground = 16;
constexpr double response_in_flight = 8;
constexpr double response_in_air = 5;
/// Shares of the walking speed.
constexpr double swimming = 0.65;
constexpr double sinking = 0.3;

double approach(double value, double wanted, double response, double seconds) {
  return wanted + (value - wanted) * std::exp(-response * seconds);
}

}  // namespace

Bounds Walker::bounds() const {
  const double half = rules_.width / 2;
  return {stance.feet - Point{half, 0, half}, stance.feet + Point{half, rules_.height, half}};
}

void Walker::put(Point feet) {
  stance.feet = clamped_to_world(feet);
  velocity_ = {};
}

void Walker::advance(const Steering& steering, double seconds) {
  const int steps = static_cast<int>(std::ceil(seconds / longest_step));
  for (int i = 0; i < steps; ++i) {
    const double each = seconds / steps;
    accelerate(steering, each);
    const bool stopped = !sweep(1, velocity_.y * each) || (velocity_.y < 0 && stance.feet.y <= world_bottom);
    on_ground_ = stopped && velocity_.y < 0;
    if (stopped) velocity_.y = 0;
    walk(velocity_ * each);
    stance.feet = clamped_to_world(stance.feet);
    eye_lag_ = approach(eye_lag_, 0, response_on_ground, each);
  }
}

void Walker::accelerate(const Steering& steering, double seconds) {
  const Block& at_knees = blocks_[read_((stance.feet + Point{0, 0.4, 0}).block())];
  const bool in_water =
      at_knees.form == Form::water && (!is_flowing(at_knees) || 2 * at_knees.level > full_water_level);
  const double haste = steering.hurry ? rules_.haste : 1;
  const double speed = stance.flying ? rules_.flying_speed * haste * haste
                                     : rules_.walking_speed * haste * (in_water ? swimming : 1);
  const Vec2 walk = steering.walk / std::max(1.0F, length(steering.walk));
  const Vec2 ahead = stance.yaw.direction();
  const double response = stance.flying ? response_in_flight
                          : on_ground_  ? response_on_ground
                                        : response_in_air;
  velocity_.x = approach(velocity_.x, speed * (walk.y * ahead.y - walk.x * ahead.x), response, seconds);
  velocity_.z = approach(velocity_.z, speed * (walk.y * ahead.x + walk.x * ahead.y), response, seconds);

  if (stance.flying) {
    velocity_.y = approach(velocity_.y, rules_.flying_speed * haste * steering.rise, response, seconds);
  } else if (steering.rise > 0 && (on_ground_ || (in_water && against_wall_))) {
    velocity_.y = std::sqrt(2.0 * rules_.gravity * rules_.jump_height);
  } else if (in_water) {
    velocity_.y = approach(velocity_.y, rules_.walking_speed * (steering.rise > 0 ? swimming : -sinking),
                           response, seconds);
  } else {
    velocity_.y = std::max(-terminal_speed, velocity_.y - rules_.gravity * seconds);
  }
}

bool Walker::sweep(int axis, double distance) {
  const Bounds body = bounds();
  Bounds swept = body;
  (distance < 0 ? swept.min : swept.max)[axis] += distance;
  double allowed = distance;
  BlockBox{swept.min.block(), swept.max.block()}.for_each([&](BlockPos at) {
    const Block& block = blocks_[read_(at)];
    if (block.passable) return;
    for (const Cuboid& box : block.boxes) {
      const Bounds solid = Bounds::of(box, at);
      // What the body is already inside does not hold it, so nobody is ever walled in.
      if (!body.overlaps(solid, (axis + 1) % 3) || !body.overlaps(solid, (axis + 2) % 3) ||
          body.overlaps(solid, axis))
        continue;
      if (distance > 0 && solid.max[axis] > body.max[axis])
        allowed = std::min(allowed, solid.min[axis] - body.max[axis]);
      if (distance < 0 && solid.min[axis] < body.min[axis])
        allowed = std::max(allowed, solid.max[axis] - body.min[axis]);
    }
  });
  stance.feet[axis] += allowed;
  return allowed == distance;
}

void Walker::walk(Point step) {
  const Point start = stance.feet;
  const auto slide = [&] { return std::array{sweep(0, step.x), sweep(2, step.z)}; };
  const auto progress = [&] { return std::hypot(stance.feet.x - start.x, stance.feet.z - start.z); };
  auto free = slide();
  if (on_ground_ && !(free[0] && free[1])) {
    const Point level = stance.feet;
    const double got = progress();
    stance.feet = start;
    sweep(1, rules_.step_height);
    const auto free_above = slide();
    sweep(1, start.y - stance.feet.y);
    if (progress() > got + 1e-6) {
      free = free_above;
      eye_lag_ += stance.feet.y - start.y;
    } else {
      stance.feet = level;
    }
  }
  if (!free[0]) velocity_.x = 0;
  if (!free[1]) velocity_.z = 0;
  against_wall_ = !free[0] || !free[1];
}

}  // namespace parlor::voxel
