#pragma once

#include <optional>

#include "client/client.hpp"
#include "royale/client/kill_cam_player.hpp"
#include "royale/client/replay.hpp"
#include "royale/client/session.hpp"

namespace parlor::royale {

/// Each match info (a new match, or a reconnection) starts a new session.
class RoyaleClient final : public Client {
 public:
  /// An `fb::Scenery`.
  Bytes match_info() override;
  Received receive(Bytes message, Millis now) override;
  Bytes frame(Millis now) override;
  bool write_message(Buffer& out) override { return session && session->write_message(out); }
  [[nodiscard]] PredictionErrors prediction_errors() const override {
    return session ? session->prediction().errors() : PredictionErrors();
  }
  bool open_segment(Bytes segment, int codec) override {
    replay_.set_codec(codec);
    return codec >= oldest_replay_codec && codec <= replay_codec && replay_.open(segment);
  }
  Bytes replay_frame(double tick, bool jumped) override;

  std::optional<Session> session;
  Controls controls;
  ReplayCamera camera;
  KillCamPlayer kill_cam;

 private:
  Replay replay_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace parlor::royale
