#pragma once

#include <cmath>

#include "calabash/client/frame.hpp"
#include "calabash/shared/scene_codec.hpp"
#include "client/playback.hpp"

namespace parlor::calabash {

class Replay final : public Playback<Change> {
 public:
  /// Nothing if a record is damaged.
  std::optional<FrameState> show(double moment, bool jumped) {
    // A scene describes the tick that led up to it.
    const auto reached = seek(std::ceil(moment), jumped);
    if (!reached) return std::nullopt;
    return FrameState{{earlier().scene}, static_cast<float>(moment), events_of(*reached)};
  }

  /// Only once a segment is open.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }

  int version = record_version;

 private:
  bool read_keyframe(const Record& record, Change& state) override {
    auto keyframe = decode_keyframe(record.content, version);
    match_info_ = keyframe ? MatchInfo::read(std::move(keyframe->match_info)) : std::nullopt;
    if (!match_info_) return false;
    state = {.scene = std::move(keyframe->scene)};
    return true;
  }

  bool read_change(const Record& record, const Change& before, Change& state) override {
    auto change = decode_change(record.content, before.scene, version);
    if (!change || change->scene.tick != record.tick) return false;
    state = std::move(*change);
    return true;
  }

  std::optional<MatchInfo> match_info_;
};

}  // namespace parlor::calabash
