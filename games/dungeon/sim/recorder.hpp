#pragma once

#include <optional>

#include "dungeon/sim/client_state.hpp"
#include "engine/recorder.hpp"

namespace parlor::dungeon {

/// Records what the party sees, following its first hero, from the moment that there is a world.
class WorldRecorder final : public Recorder {
 public:
  WorldRecorder(const std::optional<World>& world, const int& tick,
                const std::vector<Controller>& controllers)
      : world_(world), tick_(tick), controllers_(controllers) {}

  [[nodiscard]] int ticks_per_second() const override { return 8; }
  [[nodiscard]] std::optional<int> due() const override {
    return world_ ? std::optional(tick_) : std::nullopt;
  }

  void write_keyframe(Buffer& out) override {
    client_.start_again();
    client_.write(*world_, 0, out, controllers_);
  }

  void write_change(Buffer& out, std::vector<Mark>& marks) override {
    const World& world = *world_;
    for (const Event& event : world.events) {
      if (event.kind != EventKind::Killed) continue;
      if (const Species& victim = world.content().species[event.subject]; victim.rank >= Rank::elite)
        marks.push_back({tick_, victim.name, "hero"});
    }
    if (const auto killer = world.killer_name()) marks.push_back({tick_, "hero", *killer});
    client_.note(world);
    client_.write(world, 0, out, controllers_);
  }

 private:
  const std::optional<World>& world_;
  const int& tick_;
  const std::vector<Controller>& controllers_;
  ClientState client_{ClientState::Viewer::recorder};
};

}  // namespace parlor::dungeon
