#pragma once

#include <atomic>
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
  /// If a part is not written, no later one is.
  std::shared_ptr<std::atomic<int>> parts_written_ = std::make_shared<std::atomic<int>>();
  int parts_ = 0;
  Segmenter segmenter_;
  ReplayHeader header_;
  bool begun_ = false;
  std::map<PersonId, std::string> shares_;
};

}  // namespace parlor
