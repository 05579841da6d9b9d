#pragma once

#include "client/client.hpp"
#include "towers/client/replay.hpp"
#include "towers/client/timeline.hpp"

namespace parlor::towers {

class TowersClient final : public Client {
 public:
  Bytes match_info() override;
  Received receive(Bytes message, Millis /*now*/) override { return timeline.receive(message); }
  Bytes frame(Millis now) override;
  bool open_segment(Bytes segment, int codec) override {
    replay.codec = codec;
    return replay.open(segment);
  }
  Bytes replay_frame(double tick, bool jumped) override;

  Timeline timeline;
  Replay replay;

 private:
  std::optional<Millis> last_frame_at_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace parlor::towers
