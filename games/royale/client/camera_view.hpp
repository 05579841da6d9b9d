// Builds a frame from a recorded overview, a replay's or a kill-cam's, by keeping what the camera can see.

#pragma once

#include <vector>

#include "royale/client/frame_state.hpp"
#include "royale/shared/match_info.hpp"
#include "royale/shared/overview.hpp"

namespace parlor::royale {

struct ReplayCamera {
  PlayerIndex following;
  Vec2 centre;  ///< When it follows nobody.
  float zoom_out = 1;
};

struct RecordedMoment {
  const MatchInfo& match_info;
  const Terrain& terrain;
  const Overview& earlier;
  const Overview& later;
  float blend = 0;
  float ticks = 0;
  bool is_duel = false;  ///< It has only two enemies, and not every seat.
};

class CameraView {
 public:
  CameraView(const RecordedMoment& moment, const ReplayCamera& camera);

  /// The result refers to `piles`, which this fills.
  FrameState frame_state(std::vector<Pile>& piles) const;
  void collect_events(const Overview& overview, FrameEvents& frame_events) const;
  flatbuffers::Offset<fb::Hud> pack_hud(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  [[nodiscard]] float view_scale_of(const RecordedPlayer& player) const;
  [[nodiscard]] bool sees(Vec2 place) const;
  [[nodiscard]] bool is_followed(PlayerIndex one) const { return one && one == followed_; }
  [[nodiscard]] TeamId team_of(std::size_t player) const;
  /// As in `Appearance`.
  [[nodiscard]] std::uint8_t mate_of(std::size_t player) const;
  [[nodiscard]] bool is_being_revived(std::size_t player) const;
  [[nodiscard]] Key key_of(std::size_t player) const {
    return followed_ == player ? 0 : static_cast<Key>(player + 1);
  }

  RecordedMoment moment_;
  const Rules& rules_;
  std::size_t team_size_;
  std::vector<RecordedPlayer> players_;
  PlayerIndex followed_;
  Vec2 eye_;
  Vec2 view_;
};

}  // namespace parlor::royale
