#pragma once

#include <optional>

#include "royale/client/session.hpp"

namespace parlor::royale {

/// Shows a session's kill-cam through the killer's eyes, in place of the live match.
class KillCamPlayer {
 public:
  /// From the next frame on.
  void play(bool playing) {
    playing_ = playing;
    started_.reset();
  }
  /// False if it is not playing, or has just ended. The live match's lasting events are passed on.
  bool write_frame(const Session& session, FrameEvents& live, Millis now,
                   flatbuffers::FlatBufferBuilder& builder);

 private:
  bool playing_ = false;
  std::optional<Millis> started_;
  std::size_t reached_ = 0;
};

}  // namespace parlor::royale
