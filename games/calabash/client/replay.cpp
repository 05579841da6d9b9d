#include "calabash/client/replay.hpp"

#include <cmath>

namespace parlor::calabash {

std::optional<FrameState> Replay::show(double moment, bool jumped) {
  // A scene describes the tick that led up to it.
  const auto reached = seek(std::ceil(moment), jumped);
  if (!reached) return std::nullopt;
  return FrameState{{earlier().scene}, static_cast<float>(moment), events_of(*reached)};
}

bool Replay::read_keyframe(const Record& record, Change& state) {
  auto keyframe = decode_keyframe(record.content);
  match_info_ = keyframe ? MatchInfo::read(std::move(keyframe->match_info)) : std::nullopt;
  if (!match_info_) return false;
  state = {.scene = std::move(keyframe->scene)};
  return true;
}

bool Replay::read_change(const Record& record, const Change& before, Change& state) {
  auto change = decode_change(record.content, before.scene);
  if (!change || change->scene.tick != record.tick) return false;
  state = std::move(*change);
  return true;
}

}  // namespace parlor::calabash
