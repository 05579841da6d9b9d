#pragma once

#include "calabash/sim/world.hpp"
#include "engine/recorder.hpp"

namespace parlor::calabash {

/// Records every tick of the fight, with nothing hidden.
class WorldRecorder final : public Recorder {
 public:
  WorldRecorder(const World& world, Buffer match_info) : world_(&world), match_info_(std::move(match_info)) {}

  [[nodiscard]] int ticks_per_second() const override { return calabash::ticks_per_second; }
  [[nodiscard]] std::optional<int> due() const override;
  void write_keyframe(Buffer& out) override;
  void write_change(Buffer& out, std::vector<Mark>& marks) override;

 private:
  const World* world_;
  Buffer match_info_;
  Scene written_;
};

}  // namespace parlor::calabash
