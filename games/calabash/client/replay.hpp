#pragma once

#include "calabash/client/frame_state.hpp"
#include "calabash/client/match_info.hpp"
#include "calabash/shared/scene_codec.hpp"
#include "client/playback.hpp"

namespace parlor::calabash {

class Replay final : public Playback<Change> {
 public:
  /// Nothing if a record is damaged.
  std::optional<FrameState> show(double moment, bool jumped);

  /// Only once a segment is open.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }

 private:
  bool read_keyframe(const Record& record, Change& state) override;
  bool read_change(const Record& record, const Change& before, Change& state) override;

  std::optional<MatchInfo> match_info_;
};

}  // namespace parlor::calabash
