#include "towers/client/client.hpp"

#include "towers/client/frame_table.hpp"
#include "towers/client/tables.hpp"

namespace parlor::towers {

Bytes TowersClient::match_info() {
  write_match_info(timeline.empty() ? replay.match_info() : timeline.match_info(), builder_);
  return finished_bytes(builder_);
}

Bytes TowersClient::frame(Millis now) {
  if (timeline.empty()) return {};
  const Millis passed = now - std::exchange(last_frame_at_, now).value_or(now);
  write_frame(timeline.match_info(), timeline.play(passed), builder_);
  return finished_bytes(builder_);
}

Bytes TowersClient::replay_frame(double tick, bool jumped) {
  const auto state = replay.show(tick, jumped);
  if (!state) return {};
  write_frame(replay.match_info(), *state, builder_);
  return finished_bytes(builder_);
}

}  // namespace parlor::towers
