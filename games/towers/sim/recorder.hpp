#pragma once

#include <utility>
#include <vector>

#include "engine/recorder.hpp"
#include "towers/shared/codec.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

class WorldRecorder final : public Recorder {
 public:
  WorldRecorder(const World& world, std::vector<Event>& unrecorded)
      : world_(&world), unrecorded_(&unrecorded) {}

  [[nodiscard]] int ticks_per_second() const override {
    return round_to_int(1000 / static_cast<float>(world_->scenario.terms.step_ms));
  }
  [[nodiscard]] std::optional<int> due() const override { return world_->tick; }
  void write_keyframe(Buffer& out) override { write_opening(world_->scenario, std::nullopt, *world_, out); }

  void write_change(Buffer& out, std::vector<Mark>& marks) override {
    const std::vector<Event> events = std::exchange(*unrecorded_, {});
    write_update(*world_, events, out);
    for (const Event& event : events) {
      if (event.kind == Event::Kind::breach)
        marks.push_back({world_->tick, "castle", world_->scenario.enemies[event.subject].id});
    }
  }

 private:
  const World* world_;
  std::vector<Event>* unrecorded_;
};

}  // namespace parlor::towers
