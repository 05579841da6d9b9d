#pragma once

#include <map>
#include <string>

#include "game/game.hpp"
#include "game/segmenter.hpp"
#include "host/records.hpp"

namespace parlor {

/// Writes one match to disk as it is played. Nobody can fetch it until it is closed.
class Recording {
 public:
  /// `budget_bytes` is for all the recordings that nobody keeps.
  Recording(Records& records, const Game& game, const Options& options, Match& match,
            std::int64_t budget_bytes);

  /// Puts it in the profile's library, and returns the id that it will have there.
  const std::string& share_with(ProfileId profile);
  /// After each step.
  void follow();
  /// A match without an outcome is left as a replay that was cut short.
  void close(const std::optional<Outcome>& outcome);

 private:
  void write(std::optional<Segment> segment);

  Records& records_;
  std::string game_;
  std::string file_;
  std::int64_t budget_bytes_;
  Segmenter segmenter_;
  std::map<ProfileId, std::string> shares_;
};

}  // namespace parlor
