#include "calabash/rules/view_stream.hpp"

#include <utility>

#include "calabash/rules/perceive.hpp"

namespace parlor::calabash {

namespace {

/// A screen that is further behind than this misses events, as one that reconnects does.
constexpr std::size_t most_events = 1024;

}  // namespace

void ViewStream::note_events(const World& world, std::optional<Side> side) {
  if (next_.events.size() > most_events) next_.events.clear();
  for (const Event& event : world.events) {
    if (witnesses(world, side, event)) next_.events.push_back(event);
  }
}

bool ViewStream::write(const World& world, std::optional<Side> side, Bytes briefing, Buffer& out) {
  if (!std::exchange(briefed_, true)) {
    out.insert(out.end(), briefing.begin(), briefing.end());
    out.push_back(std::to_underlying(MessageKind::briefing));
    return true;
  }
  next_.percept = perceive(world, side);
  if (next_.percept == sent_) return false;
  encode_view(next_, sent_, out);
  out.push_back(std::to_underlying(MessageKind::view));
  sent_ = std::exchange(next_, {}).percept;
  return true;
}

}  // namespace parlor::calabash
