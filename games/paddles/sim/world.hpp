// Each player returns a ball with a paddle, and a miss is a point for the other. The court runs from -1 to 1
// both ways. Seat 0 defends the line y = 1, and seat 1 the line y = -1.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/vec2.hpp"

namespace parlor::paddles {

constexpr int ticks_per_second = 60;

/// See data/rules.toml.
struct Rules {
  float paddle_width = 0;
  float paddle_speed = 0;
  float serve_speed = 0;
  float speedup = 0;
};

/// Where each paddle should move to. Nothing means stay.
using Inputs = std::array<std::optional<float>, 2>;

struct World {
  Rules rules;
  std::uint64_t seed = 0;
  int points_to_win = 0;
  std::array<int, 2> scores{};
  std::array<float, 2> paddle_x{};
  Vec2 ball;
  Vec2 velocity;  ///< Zero until the serve.
  int tick = 0;
  int serve_tick = 2 * ticks_per_second;

  [[nodiscard]] std::optional<int> winner() const;
  /// The seat that the ball is moving toward.
  [[nodiscard]] int defender() const { return velocity.y > 0 ? 0 : 1; }
};

void step(World& world, const Inputs& inputs);

}  // namespace parlor::paddles
