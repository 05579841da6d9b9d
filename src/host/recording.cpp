#include "host/recording.hpp"

#include "host/secrets.hpp"
#include "store/replay_file.hpp"

namespace parlor {

Recording::Recording(Records& records, const Game& game, const Options& options, Match& match,
                     std::int64_t budget_bytes)
    : records_(records),
      game_(game.id()),
      file_(random_id() + ".replay"),
      budget_bytes_(budget_bytes),
      segmenter_(match.recorder()) {
  const ReplayHeader header{game_, game.replay_codec(), segmenter_.ticks_per_second(), options.values()};
  records_.tell(
      [file = file_, header](Store& store) { store.documents().append(file, replay_opening(header)); });
  follow();
}

const std::string& Recording::share_with(ProfileId profile) {
  const auto [share, is_new] = shares_.try_emplace(profile, random_id());
  if (is_new) {
    records_.tell([document = Document{.id = share->second, .owner = profile, .game = game_, .file = file_}](
                      Store& store) { store.documents().open_recording(document); });
  }
  return share->second;
}

void Recording::follow() { write(segmenter_.follow()); }

void Recording::close(const std::optional<Outcome>& outcome) {
  write(segmenter_.finish());
  if (outcome) {
    records_.tell(
        [file = file_, outcome](Store& store) { store.documents().append(file, replay_ending(*outcome)); });
  }
  records_.tell([file = file_, budget = budget_bytes_](Store& store) {
    store.documents().close_recording(file);
    store.documents().prune_recordings(budget);
  });
}

void Recording::write(std::optional<Segment> segment) {
  if (!segment) return;
  records_.tell([file = file_, segment = std::move(*segment)](Store& store) {
    store.documents().append(file, replay_segment(segment));
  });
}

}  // namespace parlor
