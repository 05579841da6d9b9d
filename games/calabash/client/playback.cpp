#include "calabash/client/playback.hpp"

#include <utility>

#include "core/segment.hpp"

namespace parlor::calabash {

namespace {

/// A segment is decoded whole. A real one is a few seconds, and a few kilobytes besides its match info.
constexpr std::size_t most_records = 60 * ticks_per_second;
constexpr std::size_t most_bytes = std::size_t{1} << 20U;

}  // namespace

bool Playback::open(Bytes segment) {
  const auto records = segment.size() <= most_bytes ? split_segment(segment) : std::nullopt;
  if (!records || records->size() > most_records) return false;
  auto keyframe = decode_keyframe(records->front().content);
  auto match_info = keyframe ? MatchInfo::read(std::move(keyframe->match_info)) : std::nullopt;
  if (!match_info) return false;

  std::vector<Change> decoded{{.scene = std::move(keyframe->scene)}};
  for (const Record& record : std::span(*records).subspan(1)) {
    auto change = decode_change(record.content, decoded.back().scene);
    if (!change || change->scene.tick != record.tick) return false;
    decoded.push_back(std::move(*change));
  }
  // Playback may have crossed into this segment without a frame at the very end of the last.
  if (!records_.empty()) pass(records_.size() - 1);
  match_info_ = std::move(match_info);
  records_ = std::move(decoded);
  current_ = 0;
  return true;
}

Showing Playback::show(float moment, bool jumped) {
  const auto is_before = [&](const Change& record) { return static_cast<float>(record.scene.tick) < moment; };
  const auto found = std::find_if_not(records_.begin(), records_.end() - 1, is_before);
  pass(static_cast<std::size_t>(found - records_.begin()));
  if (jumped) events_.clear();
  return {{found->scene}, moment, std::exchange(events_, {})};
}

void Playback::pass(std::size_t last) {
  while (current_ < last) {
    const std::vector<Event>& events = records_[++current_].events;
    events_.insert(events_.end(), events.begin(), events.end());
  }
  current_ = last;
}

}  // namespace parlor::calabash
