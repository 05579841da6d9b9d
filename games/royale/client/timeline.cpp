#include "royale/client/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace parlor::royale {

namespace {

/// A tab in the background receives views and plays none.
constexpr std::size_t most_views = 64;
/// How much of the estimate each view replaces.
constexpr double learning = 0.05;
/// Playback runs at most this much fast or slow to reach its target.
constexpr double slew = 0.1;

double tick_of(const Timeline::View& view) { return since_start(view.percept.tick); }

}  // namespace

void Timeline::add(View view, Millis arrived) {
  const double lag = in_ticks(arrived) - tick_of(view);
  const double a_stall = rules_->tick_rate / 2.0;
  if (views_.empty()) {
    moment_ = tick_of(view);
    played_at_ = arrived;
  }
  if (views_.empty() || lag < lag_ - a_stall) lag_ = lag;
  jitter_ += (std::min(std::abs(lag - lag_), 3.0 * rules_->send_interval) - jitter_) * learning;
  lag_ += (lag - lag_) * learning;

  if (views_.size() == most_views) {
    // What it told of obstacles passes to the next; the rest is out of date.
    auto& kept = views_[2].obstacles;
    kept.insert(kept.begin(), views_[1].obstacles.begin(), views_[1].obstacles.end());
    views_.erase(views_.begin() + 1);
  }
  views_.push_back(std::move(view));
}

std::vector<Timeline::View> Timeline::play_to(Millis now) {
  const double passed = std::max(0.0, in_ticks(now - std::exchange(played_at_, now)));
  const double target = in_ticks(now) - lag_ - (rules_->send_interval + 0.5 + 2 * jitter_);
  const double off = target - (moment_ + passed);
  moment_ += passed + (off > rules_->tick_rate / 4.0 ? off : std::clamp(off, -slew * passed, slew * passed));
  moment_ = std::min(moment_, tick_of(views_.back()));

  std::vector<View> reached;
  while (views_.size() > 1 && tick_of(views_[1]) <= moment_) {
    views_.pop_front();
    reached.push_back(views_.front());
  }
  return reached;
}

float Timeline::blend() const {
  const Ticks span = later().tick - earlier().tick;
  return span > 0 ? static_cast<float>((moment_ - since_start(earlier().tick)) / span) : 0;
}

std::vector<SeenPlayer> Timeline::players() const {
  std::vector<SeenPlayer> players = earlier().players;
  for (SeenPlayer& player : players) {
    const auto next = std::ranges::find(later().players, player.key, &SeenPlayer::key);
    if (next == later().players.end()) continue;
    player.position = lerp(player.position, next->position, blend());
    player.aim = lerp(player.aim, next->aim, blend());
  }
  // One's own player is not delayed, and may round a corner before playback gets to whoever stands behind it.
  Key newest = 0;
  for (const View& view : views_) {
    const Key known = newest;
    for (const SeenPlayer& player : view.percept.players) {
      if (player.key > known && &view != &views_.front()) players.push_back(player);
      newest = std::max(newest, player.key);
    }
  }
  return players;
}

}  // namespace parlor::royale
