#include "calabash/sim/view_stream.hpp"

#include <utility>

#include "calabash/sim/snapshot_builder.hpp"

namespace parlor::calabash {

namespace {

/// A client that is further behind than this misses events, as one that reconnects does.
constexpr std::size_t most_events = 1024;

}  // namespace

void ViewStream::note_events(const World& world, std::optional<Side> side) {
  if (next_.events.size() > most_events) next_.events.clear();
  for (const Event& event : world.events) {
    if (can_see_event(world, side, event)) next_.events.push_back(event);
  }
}

bool ViewStream::write(const World& world, const Pilot* pilot, Buffer& out) {
  next_.snapshot = build_snapshot(world, pilot != nullptr ? std::optional(pilot->side) : std::nullopt);
  if (pilot != nullptr) next_.snapshot.viewer = pilot->id;
  if (next_.snapshot == sent_) return false;
  encode_view(next_, sent_, out);
  out.push_back(std::to_underlying(MessageKind::view));
  sent_ = std::exchange(next_, {}).snapshot;
  return true;
}

}  // namespace parlor::calabash
