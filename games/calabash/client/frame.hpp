#pragma once

#include "calabash/client/match_info.hpp"
#include "calabash/shared/scene.hpp"

namespace parlor::calabash {

/// What a screen shows in one frame, live or from a replay.
struct FrameState {
  /// A scene describes the tick that led up to it, so the moment is at or a little before its own.
  Snapshot scene;
  float moment = 0;
  std::vector<Event> events;  ///< Since the last frame.

  /// The steered unit is drawn ahead of the rest, by a stride on the page's own clock.
  struct Predicted {
    UnitId unit{};
    Stride stride;
    float moment = 0;
  };
  std::optional<Predicted> predicted;

  /// A skill that the player is holding, and where it would go.
  struct Aiming {
    Slot slot{};
    Vec2 point;
  };
  std::optional<Aiming> aiming;
};

/// Builds the `Frame` of calabash.fbs: everything at its place for this moment, ready to draw.
void write_frame(const FrameState& state, const MatchInfo& match_info,
                 flatbuffers::FlatBufferBuilder& builder);

}  // namespace parlor::calabash
