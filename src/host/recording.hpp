#pragma once

#include <map>
#include <string>

#include "engine/game.hpp"
#include "engine/segmenter.hpp"
#include "host/async_store.hpp"

namespace parlor {

/// Writes one match to disk as it is played. Nobody can fetch it until it is closed.
class Recording {
 public:
  Recording(AsyncStore& store, const Game& game, const Options& options, Match& match,
            const RecordingBudget& budget);

  /// Puts it in the profile's library, and returns the id that it will have there.
  const std::string& share_with(ProfileId profile);
  void record_step();
  /// A match without an outcome leaves a truncated replay.
  void close(const std::optional<Outcome>& outcome);

 private:
  void write(std::optional<Segment> segment);
  void append(std::function<Buffer()> encode);

  AsyncStore& store_;
  std::string game_;
  std::string file_;
  RecordingBudget budget_;
  /// A part could not be written, so no later one is. Only the disk thread touches it.
  std::shared_ptr<bool> truncated_ = std::make_shared<bool>(false);
  Segmenter segmenter_;
  std::map<ProfileId, std::string> shares_;
};

}  // namespace parlor
