#include "engine/segmenter.hpp"

#include <utility>

#include "core/segment.hpp"

namespace parlor {

std::optional<Segment> Segmenter::follow() {
  const auto tick = recorder_->due();
  if (!tick || (open_ && *tick <= open_->last_tick)) return std::nullopt;
  if (!open_) {
    open_segment(*tick);
    return std::nullopt;
  }
  record_.clear();
  recorder_->write_change(record_, open_->marks);
  append_record(open_->records, {*tick, record_});
  open_->last_tick = *tick;
  if (*tick - open_->first_tick < (longest_seconds - 1) * ticks_per_second()) return std::nullopt;

  auto whole = std::move(open_);
  open_segment(*tick);
  return whole;
}

std::optional<Segment> Segmenter::finish() {
  auto last = std::exchange(open_, std::nullopt);
  return last && last->last_tick > last->first_tick ? last : std::nullopt;
}

void Segmenter::open_segment(int tick) {
  open_ = Segment{tick, tick};
  record_.clear();
  recorder_->write_keyframe(record_);
  append_record(open_->records, {tick, record_});
}

}  // namespace parlor
