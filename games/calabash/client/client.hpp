#pragma once

#include "calabash/client/replay.hpp"
#include "calabash/client/session.hpp"
#include "client/client.hpp"

namespace parlor::calabash {

/// Each match info (a new match, or a reconnection) starts a new session.
class CalabashClient final : public Client {
 public:
  Bytes match_info() override { return (session ? session->match_info() : replay_.match_info()).bytes(); }
  Received receive(Bytes message, Millis now) override;
  Bytes frame(Millis now) override;
  bool write_message(Buffer& out) override { return session && session->write_message(out); }
  [[nodiscard]] PredictionErrors prediction_errors() const override {
    return session ? session->prediction().errors() : PredictionErrors();
  }
  bool open_segment(Bytes segment, int codec) override {
    replay_.version = codec;
    return codec >= 1 && codec <= record_version && replay_.open(segment);
  }
  Bytes replay_frame(double tick, bool jumped) override;

  std::optional<Session> session;
  Vec2 walk;  ///< The direction that the player is holding.

 private:
  Replay replay_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace parlor::calabash
