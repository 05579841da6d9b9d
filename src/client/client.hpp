#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstdint>

#include "client/interpolation_clock.hpp"
#include "core/bytes.hpp"

namespace parlor {

/// Running totals of how often, and how far, the host has corrected the predicted player.
struct PredictionErrors {
  int count = 0;
  float distance = 0;

  void add(float error) {
    ++count;
    distance += error;
  }
};

/// The C++ side of a game's page: messages and replay records in, frames to draw out. exports.cpp exposes it
/// to web/engine/wasm-bridge.ts. A game overrides the live functions, the replay functions, or both.
///
/// All input is untrusted. Returned bytes are a FlatBuffer of the game's schema, valid until the next call.
class Client {
 public:
  enum class Received : std::uint8_t { malformed, match_info, update };

  virtual ~Client() = default;

  /// What stays the same for a whole match. Only once one has been received, or a segment opened.
  virtual Bytes match_info() { return {}; }

  /// Takes a message from the host. A match info comes first, and again after each reconnection.
  virtual Received receive(Bytes /*message*/, Millis /*now*/) { return Received::malformed; }
  /// Advances to `now`, and returns what to draw. Empty until there is something.
  virtual Bytes frame(Millis /*now*/) { return {}; }
  /// Appends the next message for the host, or returns false if none is due.
  virtual bool write_message(Buffer& /*out*/) { return false; }
  [[nodiscard]] virtual PredictionErrors prediction_errors() const { return {}; }

  /// Takes a segment of a replay. False if it is damaged, or the codec is unknown.
  [[nodiscard]] virtual bool open_segment(Bytes /*segment*/, int /*codec*/) { return false; }
  /// What to draw at a moment of that segment; empty if it is damaged. See `Playback::seek`.
  virtual Bytes replay_frame(double /*tick*/, bool /*jumped*/) { return {}; }
};

inline Bytes finished_bytes(const flatbuffers::FlatBufferBuilder& builder) {
  return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace parlor
