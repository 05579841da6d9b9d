#pragma once

#include "client/playback.hpp"
#include "towers/client/timeline.hpp"

namespace parlor::towers {

class Replay final : public Playback<Report> {
 public:
  /// Nothing if a record is damaged.
  std::optional<FrameState> show(double tick, bool jumped) {
    const auto reached = seek(tick, jumped);
    if (!reached) return std::nullopt;
    return FrameState{earlier().scene, later().scene, blend(), earlier().scene, events_of(*reached)};
  }

  /// Only once a segment is open.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }

 private:
  bool read_keyframe(const Record& record, Report& state) override {
    auto report = read_report(record.content, nullptr);
    if (!report || !report->match_info) return false;
    match_info_ = std::exchange(report->match_info, std::nullopt);
    state = std::move(*report);
    return true;
  }

  bool read_change(const Record& record, const Report& before, Report& state) override {
    auto report = read_report(record.content, &match_info_->scenario);
    if (!report || report->match_info || report->scene.tick < before.scene.tick) return false;
    state = std::move(*report);
    return true;
  }

  std::optional<MatchInfo> match_info_;
};

}  // namespace parlor::towers
