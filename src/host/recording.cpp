#include "host/recording.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "host/secrets.hpp"

namespace parlor {

Recording::Recording(AsyncStore& store, const Game& game, const Options& options, MatchLabel label,
                     Match& match, const RecordingBudget& budget)
    : store_(store),
      file_(random_id() + ".replay"),
      budget_(budget),
      pack_(game.pack()),
      segmenter_(match.recorder()),
      header_{std::string(game.id()), game.replay_codec(), segmenter_.ticks_per_second(), options.values(),
              std::move(label)} {}

const std::string& Recording::share_with(ProfileId profile) {
  const auto [share, is_new] = shares_.try_emplace(person_of(profile), random_id());
  if (is_new) {
    store_.tell(
        [document = Document{.id = share->second, .owner = profile, .game = header_.game, .file = file_}](
            Store& store) { store.documents().open_recording(document); });
  }
  return share->second;
}

void Recording::begin(const std::vector<Profile>& people) {
  begun_ = true;
  for (const Profile& person : people) {
    header_.people.push_back(person.name);
    header_.avatars.emplace(person.name, person.avatar);
  }
  append([header = header_, pack = pack_] { return replay_opening(header, pack.get()); });
  record_step();
}

void Recording::record_step() { write(segmenter_.follow()); }

void Recording::close(const std::optional<Outcome>& outcome, const std::vector<PersonResult>& results) {
  ReplaySummary summary;
  const PersonResult* best = nullptr;
  for (const PersonResult& result : results) {
    if (!result.seat) continue;
    summary.people.push_back(result.name);
    summary.avatars.emplace(result.name, result.avatar);
    if (best == nullptr || result.beats(*best)) best = &result;
    const nlohmann::json viewer{{"seat", *result.seat},
                                {"won", result.standing.won},
                                {"place", result.standing.place},
                                {"figures", result.figures()}};
    store_.tell([id = result.replay, facts = nlohmann::json{{"viewer", viewer}}.dump()](Store& store) {
      store.documents().note_viewer(id, facts);
    });
  }
  if (best != nullptr) summary.figures = best->figures();
  if (summary.people.empty()) summary.people = header_.people;
  write(segmenter_.finish());
  if (begun_) append([outcome, summary] { return replay_ending(outcome, summary); });
  store_.tell([file = file_, budget = budget_](Store& store) {
    store.documents().close_recording(file);
    store.documents().prune_unless_shared(budget);
  });
}

void Recording::write(std::optional<Segment> segment) {
  if (!segment) return;
  if (on_segment) on_segment(*segment, header_);
  append([segment = std::move(*segment)] { return replay_segment(segment); });
}

void Recording::append(std::function<Buffer()> encode) {
  // Eight minutes, which is as much as a node keeps in memory for a database that is away.
  constexpr int max_parts_waiting = 120;
  const int part = parts_++;
  if (store_.is_waiting() && part - *parts_written_ > max_parts_waiting) return;
  store_.tell([file = file_, written = parts_written_, part, encode = std::move(encode)](Store& store) {
    if (*written < part) return;
    const Buffer bytes = encode();
    if (store.space().available() < std::ssize(bytes)) return;
    store.documents().append(file, bytes);
    *written = part + 1;
  });
}

}  // namespace parlor
