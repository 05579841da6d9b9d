#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/recorder.hpp"

namespace parlor {

struct Segment {
  int first_tick = 0;
  int last_tick = 0;
  std::vector<Mark> marks;
  Buffer records;  ///< See core/segment.hpp.
};

/// Cuts what a recorder writes into segments.
class Segmenter {
 public:
  /// A segment lasts no longer, unless two records in a row are more than a second apart.
  static constexpr int longest_seconds = 5;

  explicit Segmenter(std::unique_ptr<Recorder> recorder) : recorder_(std::move(recorder)) {}

  [[nodiscard]] int ticks_per_second() const { return recorder_->ticks_per_second(); }
  /// Call it after each step of the match. Returns a segment that this has completed.
  std::optional<Segment> follow();
  /// What there is of the last segment.
  std::optional<Segment> finish();

 private:
  void open_segment(int tick);

  std::unique_ptr<Recorder> recorder_;
  std::optional<Segment> open_;
  Buffer record_;
};

}  // namespace parlor
