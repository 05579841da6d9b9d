#pragma once

#include "calabash/shared/scene_codec.hpp"
#include "calabash/sim/world.hpp"
#include "engine/recorder.hpp"

namespace parlor::calabash {

/// Records every tick of the fight, with nothing hidden.
class WorldRecorder final : public Recorder {
 public:
  WorldRecorder(const World& world, Buffer match_info) : world_(&world), match_info_(std::move(match_info)) {}

  [[nodiscard]] int ticks_per_second() const override { return calabash::ticks_per_second; }
  [[nodiscard]] std::optional<int> due() const override {
    return world_->tick == written_.tick ? std::nullopt : std::optional(world_->tick);
  }

  void write_keyframe(Buffer& out) override {
    written_ = static_cast<const Scene&>(*world_);
    encode_keyframe({match_info_, written_}, out);
  }

  void write_change(Buffer& out, std::vector<Mark>& marks) override {
    Change change{static_cast<const Scene&>(*world_), world_->events};
    encode_change(change, written_, out);
    written_ = std::move(change.scene);

    const Rules& rules = *world_->rules;
    for (const Event& event : world_->events) {
      if (event.kind != EventKind::fell) continue;
      marks.push_back({world_->tick, rules[event.unit].id, event.by == event.unit ? "" : rules[event.by].id});
    }
  }

 private:
  const World* world_;
  Buffer match_info_;
  Scene written_;
};

}  // namespace parlor::calabash
