#pragma once

#include "engine/recorder.hpp"
#include "royale/shared/overview.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

inline SeenEffect recorded_effect(const Effect& effect) {
  return {.kind = effect.kind,
          .position = as_seen(effect.position),
          .direction = effect.direction,
          .obstacle = effect.obstacle,
          .damage = round_to_int(effect.damage),
          .weapon = effect.weapon};
}

/// Records every view tick.
class WorldRecorder final : public Recorder {
 public:
  WorldRecorder(const World& world, Buffer match_info);

  [[nodiscard]] int ticks_per_second() const override { return world_.rules.tick_rate; }
  [[nodiscard]] std::optional<int> due() const override;
  void write_keyframe(Buffer& out) override;
  void write_change(Buffer& out, std::vector<Mark>& marks) override;

 private:
  /// Makes the last overview `before_`, and takes a new one, with no transient events.
  void look();
  void look_at_bullets();

  const World& world_;
  Setting setting_;
  Overview now_;
  Overview before_;
  std::size_t downings_told_ = 0;
};

}  // namespace parlor::royale
