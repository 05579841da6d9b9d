#pragma once

#include <memory>
#include <vector>

#include "core/segment.hpp"
#include "royale/shared/match_info.hpp"
#include "royale/shared/overview.hpp"

namespace parlor::royale {

/// Plays one segment of a replay at a time. The bytes are untrusted.
class Playback {
 public:
  /// What stays the same for a whole replay.
  struct Stage {
    explicit Stage(MatchInfo told);

    MatchInfo match_info;
    Map map;
    Terrain terrain{map, Condition::gone};  ///< As of the moment.
  };

  /// `codec` is the replay's: see `replay_codec`.
  explicit Playback(int codec = replay_codec) : codec_(codec) {}

  /// After either has failed, nothing else may be called until a segment loads.
  [[nodiscard]] bool load(Buffer segment);
  /// To a moment within the segment. Returns the overviews that were reached on the way, if it lies ahead.
  [[nodiscard]] std::optional<std::vector<Overview>> seek(float moment);

  [[nodiscard]] const Stage& stage() const { return *stage_; }
  [[nodiscard]] float moment() const { return moment_; }
  [[nodiscard]] const Overview& earlier() const { return earlier_; }
  /// Everybody, where they are at this moment.
  [[nodiscard]] std::vector<Contestant> players() const;
  [[nodiscard]] std::vector<SeenCar> cars() const;
  [[nodiscard]] std::vector<SeenGrenade> grenades() const;

 private:
  /// The record after the moment, and how far the moment is toward it.
  [[nodiscard]] const Overview& later() const { return at_ + 1 == records_.size() ? earlier_ : later_; }
  [[nodiscard]] float blend() const;
  [[nodiscard]] bool set_stage(const Setting& setting);
  [[nodiscard]] bool rewind();
  [[nodiscard]] bool read_later();
  [[nodiscard]] bool is_sound(const Overview& overview) const;

  int codec_;
  Buffer segment_;
  std::vector<Record> records_;
  std::unique_ptr<Stage> stage_;
  std::size_t at_ = 0;  ///< The record of `earlier_`.
  Overview earlier_;
  Overview later_;
  float moment_ = 0;
};

}  // namespace parlor::royale
