#include "paddles/sim/world.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace parlor::paddles {

namespace {

constexpr float tick_seconds = 1.0F / ticks_per_second;

void move_paddle(const Rules& rules, float& x, float target) {
  const float reach = rules.paddle_speed * tick_seconds;
  const float limit = 1 - rules.paddle_width / 2;
  x = std::clamp(std::clamp(target, x - reach, x + reach), -limit, limit);
}

/// To each seat in turn. The angle depends only on the seed and the score.
void serve(World& world) {
  const int played = world.scores[0] + world.scores[1];
  Random random = Random::stream(world.seed, "serve", played);
  const float sideways = random.between(0.2F, 0.6F);
  const Vec2 direction{random.chance(0.5F) ? sideways : -sideways, played % 2 == 0 ? 1.0F : -1.0F};
  world.velocity = unit(direction) * world.rules.serve_speed;
}

void move_ball(World& world) {
  Vec2& ball = world.ball;
  ball += world.velocity * tick_seconds;
  if (std::abs(ball.x) > 1) world.velocity.x = -world.velocity.x;
  ball.x = std::clamp(ball.x, -1.0F, 1.0F);
  if (std::abs(ball.y) <= 1) return;

  // From -1 to 1 across the paddle. A hit off centre turns the ball that way.
  const float offset = (ball.x - world.paddle_x[world.defender()]) / (world.rules.paddle_width / 2);
  if (std::abs(offset) <= 1) {
    ball.y = std::clamp(ball.y, -1.0F, 1.0F);
    world.velocity = Vec2{world.velocity.x + offset, -world.velocity.y} * world.rules.speedup;
  } else {
    ++world.scores[1 - world.defender()];
    ball = world.velocity = {};
    world.serve_tick = world.tick + ticks_per_second;
  }
}

}  // namespace

std::optional<int> World::winner() const {
  if (std::ranges::max(scores) < points_to_win) return std::nullopt;
  return scores[0] > scores[1] ? 0 : 1;
}

void step(World& world, const Inputs& inputs) {
  for (const int seat : {0, 1}) {
    if (inputs[seat]) move_paddle(world.rules, world.paddle_x[seat], *inputs[seat]);
  }
  if (++world.tick == world.serve_tick) serve(world);
  move_ball(world);
}

}  // namespace parlor::paddles
