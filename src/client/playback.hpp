// Keyframed replay playback. A segment (core/segment.hpp) is one keyframe and then changes, each of which
// turns the state before it into the next. Playback holds only the two states on either side of the moment.
// Seeking forward applies changes until it gets there; seeking backward decodes the keyframe again first.
// The states passed on the way are returned, so that their events are shown once at any playback speed.

#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/segment.hpp"

namespace parlor {

/// A game derives from this, and decodes its two kinds of record into a `State`.
template <class State>
class Playback {
 public:
  Playback() = default;
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  virtual ~Playback() = default;

  /// Copies the segment, and goes to its keyframe. Later records are checked only as `seek` comes to them.
  [[nodiscard]] bool open(Bytes segment) {
    segment_.assign(segment.begin(), segment.end());
    records_ = split_segment(segment_).value_or(std::vector<Record>());
    if (!records_.empty() && !rewind()) records_.clear();
    return seek(0, true).has_value();
  }

  /// Goes to a tick, which is clamped to the segment. Returns the states reached since the last seek: none
  /// after a jump, or going backward. Nothing if a record is damaged, and from then until a segment opens.
  [[nodiscard]] std::optional<std::vector<State>> seek(double tick, bool jumped) {
    if (records_.empty()) return std::nullopt;
    moment_ = std::clamp<double>(tick, records_.front().tick, records_.back().tick);
    const bool backward = moment_ < records_[at_].tick;
    bool sound = !backward || rewind();
    std::vector<State> reached;
    while (sound && !at_end() && records_[at_ + 1].tick <= moment_) {
      std::swap(earlier_, later_);
      ++at_;
      sound = read_later();
      if (!jumped && !backward) reached.push_back(earlier_);
    }
    if (sound) return reached;
    records_.clear();
    return std::nullopt;
  }

  /// These need the last `open` or `seek` to have succeeded.
  [[nodiscard]] double moment() const { return moment_; }
  /// The state at or before the moment, and the one after it. At the segment's end they are the same.
  [[nodiscard]] const State& earlier() const { return earlier_; }
  [[nodiscard]] const State& later() const { return at_end() ? earlier_ : later_; }
  /// How far the moment is from `earlier` to `later`, from 0 to 1.
  [[nodiscard]] float blend() const {
    if (at_end()) return 0;
    return static_cast<float>((moment_ - records_[at_].tick) / (records_[at_ + 1].tick - records_[at_].tick));
  }

 private:
  /// Each returns false if the record is damaged. `state` holds an old value, for its memory to be reused.
  virtual bool read_keyframe(const Record& record, State& state) = 0;
  virtual bool read_change(const Record& record, const State& before, State& state) = 0;

  [[nodiscard]] bool at_end() const { return at_ + 1 == records_.size(); }
  bool read_later() { return at_end() || read_change(records_[at_ + 1], earlier_, later_); }
  bool rewind() {
    at_ = 0;
    return read_keyframe(records_.front(), earlier_) && read_later();
  }

  Buffer segment_;
  std::vector<Record> records_;  ///< Views of `segment_`. Empty unless one is open.
  std::size_t at_ = 0;  ///< The record of `earlier_`.
  State earlier_{};
  State later_{};
  double moment_ = 0;
};

/// The `events` of each of the states that a seek reached, in order.
template <class State>
auto events_of(const std::vector<State>& reached) {
  decltype(State::events) events;
  for (const State& state : reached) events.insert(events.end(), state.events.begin(), state.events.end());
  return events;
}

}  // namespace parlor
