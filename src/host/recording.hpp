#pragma once

#include <map>
#include <string>

#include "engine/game.hpp"
#include "engine/segmenter.hpp"
#include "host/async_store.hpp"
#include "host/scoresheet.hpp"
#include "store/replay_file.hpp"

namespace parlor {

/// Writes one match to disk as it is played. Nobody can fetch it until it is closed.
class Recording {
 public:
  Recording(AsyncStore& store, const Game& game, const Options& options, MatchLabel label, Match& match,
            const RecordingBudget& budget);

  /// Puts it in the profile's library, and returns the id that it will have there.
  const std::string& share_with(ProfileId profile);
  [[nodiscard]] bool has_begun() const { return begun_; }
  /// Just before the first step, so that the first keyframe has the people in their seats.
  void begin(const std::vector<Profile>& people);
  void record_step();
  /// A match without an outcome leaves an incomplete replay. Each player's share is told their own result.
  void close(const std::optional<Outcome>& outcome, const std::vector<PersonResult>& results);

  std::function<void(const Segment&, const ReplayHeader&)> on_segment;

 private:
  void write(std::optional<Segment> segment);
  void append(std::function<Buffer()> encode);

  AsyncStore& store_;
  std::string file_;
  RecordingBudget budget_;
  std::shared_ptr<const Pack> pack_;
  /// A part could not be written, so no later one is. Only the disk thread touches it.
  std::shared_ptr<bool> truncated_ = std::make_shared<bool>(false);
  Segmenter segmenter_;
  ReplayHeader header_;
  bool begun_ = false;
  std::map<PersonId, std::string> shares_;
};

}  // namespace parlor
