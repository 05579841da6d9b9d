#include "calabash/sim/recorder.hpp"

#include "calabash/shared/scene_codec.hpp"

namespace parlor::calabash {

std::optional<int> WorldRecorder::due() const {
  if (world_->tick == written_.tick) return std::nullopt;
  return world_->tick;
}

void WorldRecorder::write_keyframe(Buffer& out) {
  written_ = static_cast<const Scene&>(*world_);
  encode_keyframe({match_info_, written_}, out);
}

void WorldRecorder::write_change(Buffer& out, std::vector<Mark>& marks) {
  Change change{static_cast<const Scene&>(*world_), world_->events};
  encode_change(change, written_, out);
  written_ = std::move(change.scene);

  const Rules& rules = *world_->rules;
  for (const Event& event : world_->events) {
    if (event.kind != EventKind::fell) continue;
    marks.push_back({world_->tick, rules[event.unit].id, event.by == event.unit ? "" : rules[event.by].id});
  }
}

}  // namespace parlor::calabash
