#pragma once

#include <deque>

#include "client/client.hpp"
#include "client/playback.hpp"

namespace parlor {

/// Plays records that the page decodes itself. A view may add to those before it, so none is left out: after
/// a jump, the page gets them all again from the keyframe on.
class ViewReplay final : public Client, private Playback<Bytes> {
 public:
  bool open_segment(Bytes segment, int /*codec*/) override {
    due_.clear();
    return open(segment) && restart();
  }

  /// Returns the view at the tick, and queues those that lead up to it for `next_view`.
  Bytes replay_frame(double tick, bool jumped) override {
    const auto reached = !jumped || restart() ? seek(tick, false) : std::nullopt;
    if (!reached) return {};
    due_.insert(due_.end(), reached->begin(), reached->end());
    return earlier();
  }

  /// Empty once there are no more.
  Bytes next_view() {
    if (due_.empty()) return {};
    const Bytes view = due_.front();
    due_.pop_front();
    return view;
  }

 private:
  bool restart() {
    if (!seek(0, true)) return false;
    due_.assign(1, earlier());
    return true;
  }

  bool read_keyframe(const Record& record, Bytes& view) override {
    view = record.content;
    return !view.empty();
  }
  bool read_change(const Record& record, const Bytes& /*before*/, Bytes& view) override {
    return read_keyframe(record, view);
  }

  std::deque<Bytes> due_;
};

}  // namespace parlor
