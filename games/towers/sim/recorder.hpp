#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/mapped.hpp"
#include "engine/recorder.hpp"
#include "towers/shared/codec.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

/// Records one board at every step, or all those of a versus match at fewer.
class WorldRecorder final : public Recorder {
 public:
  /// `unrecorded` has a list for each board.
  WorldRecorder(std::span<const World> worlds, std::span<std::vector<Event>> unrecorded)
      : worlds_(worlds), unrecorded_(unrecorded) {}

  [[nodiscard]] int ticks_per_second() const override {
    return round_to_int(1000 / static_cast<float>(scenario().terms.step_ms));
  }

  [[nodiscard]] std::optional<int> due() const override {
    const int interval = worlds_.size() == 1 ? 1 : worlds_.size() <= 3 ? 2 : 4;
    const int tick = worlds_.front().tick;
    const bool is_over = std::ranges::count(worlds_, Result::open, &World::result) == 0;
    return is_over || tick % interval == 0 ? std::optional(tick) : std::nullopt;
  }

  void write_keyframe(Buffer& out) override {
    const auto boards = mapped(worlds_, [](const World& world) { return BoardRef{world}; });
    write_opening(scenario(), std::nullopt, boards, {}, out);
  }

  void write_change(Buffer& out, std::vector<Mark>& marks) override {
    std::vector<BoardRef> boards;
    boards.reserve(worlds_.size());
    for (std::size_t side = 0; side < worlds_.size(); ++side)
      boards.push_back({worlds_[side], unrecorded_[side]});
    write_update(scenario(), boards, {}, out);
    for (const auto& [scene, events] : boards) {
      for (const Event& event : events) {
        if (event.kind != Event::Kind::breach) continue;
        marks.push_back({scene.tick, worlds_.size() == 1 ? "castle" : scene.players.front().name,
                         scenario().enemies[event.subject].id});
      }
    }
    for (std::vector<Event>& events : unrecorded_) events.clear();
  }

 private:
  [[nodiscard]] const Scenario& scenario() const { return worlds_.front().scenario; }

  std::span<const World> worlds_;
  std::span<std::vector<Event>> unrecorded_;
};

}  // namespace parlor::towers
