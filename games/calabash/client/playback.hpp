#pragma once

#include "calabash/client/match_info.hpp"
#include "calabash/client/showing.hpp"
#include "calabash/shared/scene_codec.hpp"

namespace parlor::calabash {

/// Plays a replay, one segment at a time.
class Playback {
 public:
  /// The bytes are untrusted. False, and no change, unless every record in them is sound.
  [[nodiscard]] bool open(Bytes segment);
  /// Only once a segment is open. After a jump, what happened on the way is left out.
  Showing show(float moment, bool jumped);

  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }

 private:
  void pass(std::size_t last);

  std::optional<MatchInfo> match_info_;
  std::vector<Change> records_;
  std::size_t current_ = 0;
  std::vector<Event> events_;
};

}  // namespace parlor::calabash
