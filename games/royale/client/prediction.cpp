#include "royale/client/prediction.hpp"

#include <algorithm>
#include <utility>

namespace parlor::royale {

namespace {

constexpr float smoothing_seconds = 0.1F;
/// An error larger than this many body radii is a jump, and sliding there would pass through walls.
constexpr float longest_smoothed_error = 6;

}  // namespace

MoveResult Prediction::apply(const Command& command) {
  pending_.push_back(command);
  const Vec2 start = body_.position;
  const MoveResult move_result = advance(body_, command, *terrain_, *rules_);
  last_step_ = body_.position - start;
  return move_result;
}

void Prediction::reconcile(const Body& confirmed, std::uint32_t commands_done) {
  const auto done = static_cast<std::ptrdiff_t>(std::min<std::size_t>(commands_done, pending_.size()));
  pending_.erase(pending_.begin(), pending_.begin() + done);
  const Vec2 predicted = body_.position;
  // In the air, and on coming back to life, the host moves the body, and nothing was predicted.
  const auto is_placed = [](const Body& body) { return !body.airborne() && body.life != Life::dead; };
  const bool was_placed = std::exchange(placed_, is_placed(confirmed));
  body_ = confirmed;
  for (const Command& command : pending_) advance(body_, command, *terrain_, *rules_);

  if (!was_placed || body_.position == predicted) return;
  errors_.add(distance(predicted, body_.position));
  drawn_offset_ += predicted - body_.position;
  if (length(drawn_offset_) > longest_smoothed_error * rules_->player.body_radius) drawn_offset_ = {};
}

void Prediction::decay_error(float seconds) {
  drawn_offset_ = drawn_offset_ / (1 + seconds / smoothing_seconds);
}

}  // namespace parlor::royale
