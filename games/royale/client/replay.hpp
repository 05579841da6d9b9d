#pragma once

#include <flatbuffers/flatbuffers.h>

#include <memory>
#include <span>
#include <vector>

#include "client/playback.hpp"
#include "royale/client/camera_view.hpp"

namespace parlor::royale {

class Replay final : public Playback<Overview> {
 public:
  /// The rules and the map, from the first keyframe that is read.
  struct Level {
    explicit Level(MatchInfo info)
        : match_info(std::move(info)), map(match_info.landscape, match_info.rules) {}

    MatchInfo match_info;
    Map map;
    Terrain terrain{map, Condition::gone};  ///< As of the last frame.
  };

  /// The version of the segment that is opened next.
  void set_codec(int codec) { codec_ = codec; }
  [[nodiscard]] const Level& level() const { return *level_; }
  /// Writes the moment as an `fb::Frame`, with the events of the overviews that the last seek reached.
  void write_frame(std::span<const Overview> reached, const ReplayCamera& camera,
                   flatbuffers::FlatBufferBuilder& builder);

 private:
  bool read_keyframe(const Record& record, Overview& state) override;
  bool read_change(const Record& record, const Overview& before, Overview& state) override;
  [[nodiscard]] bool load_level(const Setting& setting);
  [[nodiscard]] bool is_valid(const Overview& overview) const;

  int codec_ = replay_codec;
  std::unique_ptr<Level> level_;
  std::vector<Condition> drawn_obstacles_;
};

}  // namespace parlor::royale
