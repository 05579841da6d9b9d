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
    const std::size_t shown = std::min(side, earlier().boards.size() - 1);
    const Scene& from = earlier().boards[shown].scene;
    FrameState state{from, later().boards[shown].scene, blend(), from, {}, {.shown_side = shown}};
    for (const Report& report : *reached) {
      const std::vector<Event>& events = report.boards[shown].events;
      state.events.insert(state.events.end(), events.begin(), events.end());
    }
    for (const Board& board : earlier().boards) {
      if (earlier().boards.size() > 1)
        state.overview.sides.push_back(side_of(match_info_->scenario, board.scene));
    }
    return state;
  }

  /// Only once a segment is open.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }

  int codec = codec_version;  ///< Of the segment that is opened next.
  std::size_t side = 0;  ///< Whose board to show.

 private:
  bool read_keyframe(const Record& record, Report& state) override {
    auto report = read_report(record.content, nullptr, codec);
    if (!report || !report->match_info) return false;
    match_info_ = std::exchange(report->match_info, std::nullopt);
    state = std::move(*report);
    return true;
  }

  bool read_change(const Record& record, const Report& before, Report& state) override {
    auto report = read_report(record.content, &match_info_->scenario, codec);
    if (!report || report->match_info || report->scene().tick < before.scene().tick ||
        report->boards.size() != before.boards.size())
      return false;
    state = std::move(*report);
    return true;
  }

  std::optional<MatchInfo> match_info_;
};

}  // namespace parlor::towers
