#include "royale/client/timeline.hpp"

#include <algorithm>
#include <utility>

namespace parlor::royale {

namespace {

/// A tab in the background receives views and plays none.
constexpr std::size_t most_views = 64;

Ticks tick_of(const Timeline::View& view) { return since_start(view.snapshot.tick); }

}  // namespace

void Timeline::add(View view, Millis arrived) {
  clock_.note_view(tick_of(view), arrived);
  if (views_.size() == most_views) {
    // Drop a view, but keep its obstacle updates: the host sends each only once.
    auto& kept = views_[2].obstacles;
    kept.insert(kept.begin(), views_[1].obstacles.begin(), views_[1].obstacles.end());
    views_.erase(views_.begin() + 1);
  }
  views_.push_back(std::move(view));
}

std::vector<Timeline::View> Timeline::play_to(Millis now) {
  clock_.play_to(now);
  std::vector<View> reached;
  while (views_.size() > 1 && tick_of(views_[1]) <= clock_.moment()) {
    views_.pop_front();
    reached.push_back(views_.front());
  }
  return reached;
}

float Timeline::blend() const {
  const Ticks span = later().tick - earlier().tick;
  return span > 0 ? static_cast<float>((clock_.moment() - since_start(earlier().tick)) / span) : 0;
}

std::vector<SeenPlayer> Timeline::players() const {
  std::vector<SeenPlayer> players = blended(&Snapshot::players);
  // One's own player is not delayed, and may round a corner before the clock reaches the view that reveals
  // who is behind it. So players from later views are shown early.
  Key newest = 0;
  for (const View& view : views_) {
    const Key known = newest;
    for (const SeenPlayer& player : view.snapshot.players) {
      if (player.key > known && &view != &views_.front()) players.push_back(player);
      newest = std::max(newest, player.key);
    }
  }
  return players;
}

}  // namespace parlor::royale
