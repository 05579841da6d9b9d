#pragma once

#include "calabash/rules/world.hpp"
#include "game/recorder.hpp"

namespace parlor::calabash {

/// Records every tick of the fight, with nothing hidden.
class DuelRecorder final : public Recorder {
 public:
  DuelRecorder(const World& world, Buffer briefing) : world_(&world), briefing_(std::move(briefing)) {}

  [[nodiscard]] int ticks_per_second() const override { return calabash::ticks_per_second; }
  [[nodiscard]] std::optional<int> due() const override;
  void write_keyframe(Buffer& out) override;
  void write_change(Buffer& out, std::vector<Mark>& marks) override;

 private:
  const World* world_;
  Buffer briefing_;
  Scene written_;
};

}  // namespace parlor::calabash
