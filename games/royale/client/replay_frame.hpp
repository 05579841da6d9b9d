#pragma once

#include "royale/client/playback.hpp"
#include "royale/client/sketch.hpp"

namespace parlor::royale {

struct ReplayCamera {
  Somebody following;
  Vec2 centre;  ///< When it follows nobody.
  float zoom_out = 1;
};

/// Turns a playback into frames.
class ReplayFrames {
 public:
  /// As an `fb::Frame`. `reached` is what is to be shown happening.
  void write(const Playback& playback, std::span<const Overview> reached, const ReplayCamera& camera,
             flatbuffers::FlatBufferBuilder& builder);

 private:
  std::vector<Condition> drawn_;
};

}  // namespace parlor::royale
