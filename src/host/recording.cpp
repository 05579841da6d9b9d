#include "host/recording.hpp"

#include <utility>

#include "host/secrets.hpp"
#include "store/replay_file.hpp"

namespace parlor {

Recording::Recording(AsyncStore& store, const Game& game, const Options& options, Match& match,
                     const RecordingBudget& budget)
    : store_(store),
      game_(game.id()),
      file_(random_id() + ".replay"),
      budget_(budget),
      segmenter_(match.recorder()) {
  const ReplayHeader header{game_, game.replay_codec(), segmenter_.ticks_per_second(), options.values()};
  append([header] { return replay_opening(header); });
  record_step();
}

const std::string& Recording::share_with(ProfileId profile) {
  const auto [share, is_new] = shares_.try_emplace(profile, random_id());
  if (is_new) {
    store_.tell([document = Document{.id = share->second, .owner = profile, .game = game_, .file = file_}](
                    Store& store) { store.documents().open_recording(document); });
  }
  return share->second;
}

void Recording::record_step() { write(segmenter_.follow()); }

void Recording::close(const std::optional<Outcome>& outcome) {
  write(segmenter_.finish());
  if (outcome) append([outcome] { return replay_ending(*outcome); });
  store_.tell([file = file_, budget = budget_](Store& store) {
    store.documents().close_recording(file);
    store.documents().prune_recordings(budget);
  });
}

void Recording::write(std::optional<Segment> segment) {
  if (segment) append([segment = std::move(*segment)] { return replay_segment(segment); });
}

void Recording::append(std::function<Buffer()> encode) {
  store_.tell([file = file_, truncated = truncated_, encode = std::move(encode)](Store& store) {
    // It stays truncated if the write throws.
    if (std::exchange(*truncated, true)) return;
    const Buffer bytes = encode();
    if (store.space().available() < std::ssize(bytes)) return;
    store.documents().append(file, bytes);
    *truncated = false;
  });
}

}  // namespace parlor
